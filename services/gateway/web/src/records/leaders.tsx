import { useRef } from "preact/hooks";
import { useContacts } from "../account/contacts";
import { canBeInvited, PresenceLabel, usePresence } from "../account/presence";
import { ratings } from "../api/clients";
import { amGuest, amProgram, myId } from "../api/session";
import { Relation } from "../gen/corazones/account/v1/account_pb";
import { Ladder, type Leader, type Requirements } from "../gen/corazones/rating/v1/rating_pb";
import { figure, t } from "../i18n";
import { InviteButton } from "../lobby/friends";
import { link } from "../router";
import { Avatar } from "../ui/avatar";
import { Choice } from "../ui/form";
import { Heading } from "../ui/heading";
import { Pending, usePages } from "../ui/load";
import { Name } from "../ui/name";
import { useRemembered } from "../ui/remember";
import { Place } from "./standings";

type Board = "people" | "friends" | "programs";

export function LeadersPage() {
  const [board, setBoard] = useRemembered<Board>("board", amProgram.value ? "programs" : "people");
  const [programsLadder, setProgramsLadder] = useRemembered("ladder", Ladder.PROGRAMS);
  const friends = board === "friends";
  const ladder = board === "programs" ? programsLadder : Ladder.UNSPECIFIED;
  const words = t().programs;
  const boards: [Board, string][] = [
    ["people", t().people],
    ["programs", words.board],
  ];
  if (!amGuest.value) boards.splice(1, 0, ["friends", t().friends]);
  const pages = usePages(
    (pageToken) => ratings.listLeaders({ friends, ladder, pageToken }),
    `${board} ${ladder}`,
    "leaders",
  );
  const blocks = useContacts(Relation.BLOCKED).value;
  const leaders = pages.value?.flatMap((page) => page.leaders) ?? [];
  const { own, requirements } = pages.value?.[0] ?? {};
  const rows = own && !leaders.some((leader) => leader.userId === own.userId) ? [...leaders, own] : leaders;
  return (
    <div class="page narrow">
      <div class="title-row">
        <Heading>{t().leaderboard}</Heading>
        <a class="button small" href={link("games")}>
          {t().latestGames}
        </a>
      </div>
      <Choice legend={t().leaderboard} quiet options={boards} value={board} onChange={setBoard} />
      {board === "programs" && (
        <Choice
          legend={words.opponents}
          quiet
          options={[
            [Ladder.PROGRAMS, words.eachOther],
            [Ladder.PROGRAMS_AGAINST_BOTS, t().againstBotsTag],
          ]}
          value={programsLadder}
          onChange={setProgramsLadder}
        />
      )}
      <section class="panel">
        <Pending of={pages} />
        {pages.value && rows.length === 0 && <p class="empty">{t().noLeaders}</p>}
        {rows.length > 0 && (
          <table class="ranking">
            <thead>
              <tr>
                <th scope="col">#</th>
                <th scope="col" class="leading">
                  {t().player}
                </th>
                <th scope="col" colSpan={2} class="leading">
                  {t().rating}
                </th>
              </tr>
            </thead>
            <tbody>
              {rows.map((leader) => (
                <Row
                  key={leader.userId}
                  leader={leader}
                  blocked={blocks?.some(({ user }) => user?.id === leader.userId)}
                />
              ))}
            </tbody>
          </table>
        )}
        {pages.more}
      </section>
      {requirements && !friends && <p class="muted">{needs(ladder, requirements)}</p>}
    </div>
  );
}

function needs(ladder: Ladder, { games, opponents, activeDays }: Requirements): string {
  if (ladder === Ladder.PROGRAMS_AGAINST_BOTS) return t().programs.botBoardNeeds(games, activeDays);
  return (ladder === Ladder.PROGRAMS ? t().programs : t()).boardNeeds(games, opponents, activeDays);
}

/** `blocked` is undefined until the player's blocks are known. */
function Row({ leader: { rank, userId, name, program, rating }, blocked }: { leader: Leader; blocked?: boolean }) {
  const own = userId === myId.value;
  const row = useRef<HTMLTableRowElement>(null);
  const presence = usePresence(own || blocked ? "" : userId, row);
  return (
    <tr ref={row} data-own={own}>
      <td>
        <Place place={rank} />
      </td>
      <th scope="row" class="leading">
        <span class="who">
          <Avatar name={name} />
          <span class="grows">
            <Name userId={userId} name={name} program={program} />
            <small class="details">
              <span>{t().gamesCount(rating?.games ?? 0)}</span>
              {blocked ? <span>{t().blockedByYou}</span> : <PresenceLabel presence={presence} />}
            </small>
          </span>
        </span>
      </th>
      <td>
        <strong>{figure(Math.round(rating?.value ?? 0))}</strong>
      </td>
      <td class="challenge">
        {blocked === false && canBeInvited(presence) && (
          <InviteButton userId={userId} name={name} program={program} text={t().challenge} icon="swords" />
        )}
      </td>
    </tr>
  );
}
