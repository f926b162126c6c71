import { useState } from "preact/hooks";
import { myId } from "../api/session";
import { type Club, type Member, Role } from "../gen/corazones/club/v1/club_pb";
import { isolate } from "../i18n";
import { mention } from "../lobby/people";
import { amModerator } from "../moderation/standing";
import { goAfter, link } from "../router";
import { Avatar } from "../ui/avatar";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { useLive } from "../ui/live";
import { Pending, usePages } from "../ui/load";
import { Name } from "../ui/name";
import { notify } from "../ui/notices";
import { organises } from "./about";
import { clubs } from "./client";
import { DeleteClub } from "./delete";
import { Manage } from "./manage";
import { words } from "./words";

interface Props {
  club: Club;
  onChange(): void;
}

export function Members({ club, onChange }: Props) {
  async function leave() {
    const { leavingMeans, leaveName, leaveClub, left } = words();
    const means = club.ownRole === Role.OWNER ? leavingMeans.owner : leavingMeans.member;
    if (!(await ask(leaveName(isolate(club.name)), means, leaveClub))) return;
    await goAfter(clubs.leaveClub({ clubId: club.id }), () => link("clubs"), { replace: true });
    notify(left(isolate(club.name)));
  }
  return (
    <div class="halves">
      <MemberList club={club} onChange={onChange} removed={false} />
      <div class="column">
        {organises(club) && <MemberList club={club} onChange={onChange} removed />}
        <div class="actions">
          <Button class="danger" onClick={leave}>
            {words().leaveClub}
          </Button>
          {amModerator.value && <DeleteClub id={club.id} name={club.name} />}
        </div>
      </div>
    </div>
  );
}

/** Those who are in the club, or those who are kept out. */
function MemberList({ club, onChange, removed }: Props & { removed: boolean }) {
  const [managed, setManaged] = useState<Member>();
  const loading = usePages((pageToken) => clubs.listMembers({ clubId: club.id, removed, pageToken }));
  // Each reading of the club is a new object, so this list follows the club's pace and its changes.
  const pages = useLive(loading, { every: 60_000, cue: club });
  const members = pages.value?.flatMap((page) => page.members) ?? [];
  if (removed && members.length === 0) return null;

  async function letBack({ person }: Member) {
    await clubs.removeMember({ clubId: club.id, userId: person?.userId, mayReturn: true });
    notify(words().mayReturn(mention(person)));
    onChange();
  }
  const action = (member: Member) => {
    const name = member.person?.name;
    if (removed) {
      return (
        <Button class="small" label={`${words().letBack}: ${name}`} onClick={() => letBack(member)}>
          {words().letBack}
        </Button>
      );
    }
    if (!organises(club) || member.role >= club.ownRole) return null;
    return (
      <button type="button" class="small" aria-label={`${words().manage}: ${name}`} onClick={() => setManaged(member)}>
        {words().manage}
      </button>
    );
  };
  return (
    <section class="panel">
      <h2>{removed ? words().keptOut : words().tabs.members}</h2>
      <Pending of={pages} />
      <ul class="rows">
        {members.map((member) => {
          const { userId = "", name = "", program } = member.person ?? {};
          return (
            <li key={userId}>
              <Avatar name={name} />
              <div class="grows">
                <Name userId={userId === myId.value ? "" : userId} name={name} program={program} />
                <small>{words().roles[member.role]}</small>
              </div>
              {action(member)}
            </li>
          );
        })}
      </ul>
      {pages.more}
      {managed && <Manage club={club} member={managed} onChange={onChange} onClose={() => setManaged(undefined)} />}
    </section>
  );
}
