import "./clubs.css";
import { useEffect, useRef } from "preact/hooks";
import { AccountOffer } from "../account/guest";
import { isTransient, reasonOf } from "../api/refusal";
import { amGuest } from "../api/session";
import type { Club } from "../gen/corazones/club/v1/club_pb";
import { isolate, t } from "../i18n";
import { ownClubId, people } from "../lobby/view";
import { amModerator } from "../moderation/standing";
import { go, link } from "../router";
import { Button } from "../ui/button";
import { Heading } from "../ui/heading";
import { useLive } from "../ui/live";
import { Failure, Spinner, useLoad } from "../ui/load";
import { About } from "./about";
import { clubs } from "./client";
import { DeleteClub } from "./delete";
import { Inside } from "./inside";
import { words } from "./words";

interface Props {
  id: string;
  /** From an invitation link. */
  code: string;
}

export function ClubPage(props: Props) {
  if (!amGuest.value) return <FoundClub {...props} />;
  return (
    <div class="page narrow">
      <Heading>{t().clubs}</Heading>
      <AccountOffer text={words().guests} />
    </div>
  );
}

/** A member needs no code, and so may come by a link whose code has been replaced. */
async function find({ id, code }: Props): Promise<Club | undefined> {
  const byId = () => clubs.getClub({ clubId: id });
  const orById = (error: unknown) => (reasonOf(error) === "NO_SUCH_CLUB" ? byId() : Promise.reject(error));
  return (await (code ? clubs.getClub({ code }).catch(orById) : byId())).club;
}

/** Has the lobby's stream watch the club's room for as long as the player is found to be a member. */
function useRoom(id: string, club: Club | undefined, error: unknown): void {
  const entered = useRef(false);
  useEffect(() => {
    if (!club?.ownRole) {
      entered.current = false;
      if ((club || error !== undefined) && ownClubId.value === id) ownClubId.value = "";
      return;
    }
    function enter() {
      entered.current = true;
      ownClubId.value = club?.id ?? "";
    }
    // If the lobby has turned a member away, asking again at once would go round and round.
    const timer = setTimeout(enter, entered.current ? 5000 : 0);
    return () => clearTimeout(timer);
  }, [club, error]);
}

function FoundClub({ id, code }: Props) {
  const found = useLoad(() => find({ id, code }), id, 0, "club");
  // The room's stream is the first to know that somebody has joined, and it ends when the player is removed.
  const cue = `${code} ${ownClubId.value === id && people.value?.count}`;
  const { value: club, error } = useLive(found, { every: found.value?.ownRole ? 10_000 : 300_000, cue });

  const asMember = useRef<Club | undefined>(undefined);
  if (club?.ownRole) asMember.current = club;
  useRoom(id, club, error);
  // A member's address keeps no code, so that copying it invites nobody.
  useEffect(() => {
    if (club?.ownRole && (code || club.id !== id)) go(link("club", club.id), { replace: true });
  }, [club]);

  const renew = (saved?: Club) => (saved ? found.replace(saved) : found.reload());
  if (club?.ownRole) return <Inside club={club} onChange={renew} />;
  const former = asMember.current && isolate(asMember.current.name);
  if (club) {
    const join = async () => renew((await clubs.joinClub(club.listed ? { clubId: club.id } : { code })).club);
    return (
      <div class="page narrow clubs">
        {former && (
          <p class="error" role="alert">
            {words().noLongerIn(former)}
          </p>
        )}
        <About club={club}>
          <Button class="gold large" onClick={join}>
            {words().join}
          </Button>
        </About>
        <p class="muted">{words().joiningMeans}</p>
        <div class="actions">{amModerator.value && <DeleteClub id={club.id} name={club.name} />}</div>
      </div>
    );
  }
  if (error === undefined) return <Spinner />;
  const unknown = reasonOf(error) === "NO_SUCH_CLUB";
  return (
    <Failure
      error={unknown && former ? words().removedOrDeleted(former) : error}
      retry={isTransient(error) || reasonOf(error) === "RATE_LIMITED" ? found.reload : undefined}
    >
      <a class="button" href={link("clubs")}>
        {words().toClubs}
      </a>
      {unknown && amModerator.value && <DeleteClub id={id} name={id} />}
    </Failure>
  );
}
