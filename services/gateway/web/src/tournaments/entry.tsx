import { AccountOffer } from "../account/guest";
import { amGuest, amProgram, myId } from "../api/session";
import { EntryState, Format, type Tournament, TournamentState } from "../gen/corazones/tournament/v1/tournament_pb";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { tournaments } from "./client";
import { noteEntry } from "./entry-notes";
import { isOver, type Live } from "./live";
import { words } from "./words";

/** The way into a tournament or out of it, or why there is none. */
export function Entry({ live }: { live: Live }) {
  const { tournament } = live;
  const { ownState, state } = tournament;
  if (isOver(tournament) || ownState === EntryState.REMOVED || ownState === EntryState.KNOCKED_OUT) return null;
  if (ownState === EntryState.ACTIVE) return <Withdraw live={live} />;

  const obstacle = obstacleTo(tournament);
  if (obstacle) return <p class="muted">{obstacle}</p>;
  if (amGuest.value) return <AccountOffer text={words().guestsLook} />;
  const late = state === TournamentState.RUNNING;
  return (
    <>
      <small>
        {late && words().joiningLate} {words().joining}
      </small>
      <div class="actions">
        <Button key="join" class="primary large" onClick={() => live.change(join(tournament))}>
          {ownState === EntryState.WITHDRAWN ? words().rejoin : late ? words().joinLate : words().join}
        </Button>
      </div>
    </>
  );
}

function obstacleTo({ takesEntries, allowPrograms, entrantCount, maxEntrants, ownState }: Tournament): string {
  if (!takesEntries) return words().closed;
  if (amProgram.value && !allowPrograms) return words().noPrograms;
  return entrantCount >= maxEntrants && ownState === EntryState.UNSPECIFIED ? words().full : "";
}

async function join(before: Tournament) {
  const userId = myId.value;
  // The server takes only an entrant's first cut, and the commitments must be noted before it has seen that.
  const cuts = before.format === Format.DUPLICATE && before.ownState === EntryState.UNSPECIFIED;
  const cut = cuts ? noteEntry(before, userId) : undefined;
  const answer = await tournaments.joinTournament({ tournamentId: before.id, cut });
  // A round may have started meanwhile.
  if (cuts && answer.tournament) noteEntry(answer.tournament, userId);
  return answer;
}

function Withdraw({ live: { tournament, change } }: { live: Live }) {
  const running = tournament.state === TournamentState.RUNNING;
  if (running && tournament.round >= tournament.rounds) return null;
  async function withdraw() {
    const text = `${words().withdrawing} ${tournament.takesEntries ? "" : words().noWayBack}`;
    if (running && !(await ask(words().withdraw, text, words().withdraw))) return;
    await change(tournaments.withdraw({ tournamentId: tournament.id }));
  }
  return (
    <div class="actions">
      <Button onClick={withdraw}>{words().withdraw}</Button>
    </div>
  );
}
