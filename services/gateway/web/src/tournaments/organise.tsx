import { useState } from "preact/hooks";
import { type Standing, TournamentState } from "../gen/corazones/tournament/v1/tournament_pb";
import { mention } from "../lobby/people";
import { amModerator } from "../moderation/standing";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { notify } from "../ui/notices";
import { tournaments } from "./client";
import { ChangeTournament } from "./form";
import { fewestEntrants } from "./limits";
import { isOver, type Live } from "./live";
import { words } from "./words";

type Act = "startTournament" | "endTournament" | "cancelTournament";

/** What an organiser can do to a tournament as it stands. A moderator can only call it off, even once it has finished. */
export function Organise({ live }: { live: Live }) {
  const [changing, setChanging] = useState(false);
  const { id, state, callerOrganises, format, weekly, round, rounds } = live.tournament;
  const mayCancel = callerOrganises ? !isOver(live.tournament) : amModerator.value;
  if (!mayCancel || state === TournamentState.CANCELLED) return null;
  const say = words().organise;
  const open = state === TournamentState.OPEN;

  async function confirm(act: Act, title: string, text: string) {
    if (await ask(title, text, title)) await live.change(tournaments[act]({ tournamentId: id }));
  }
  async function start() {
    // The stream may be a second behind the entrant for whom the organiser was waiting.
    const entrantCount = (await tournaments.getTournament({ tournamentId: id })).tournament?.entrantCount ?? 0;
    if (entrantCount < fewestEntrants(format)) return notify(words().needs(fewestEntrants(format)), true);
    await confirm("startTournament", say.start, say.starting(entrantCount));
  }
  const cancelling = open && weekly ? `${say.cancelling} ${say.endsSeries}` : say.cancelling;
  return (
    <section class="actions" aria-label={say.title}>
      {callerOrganises && open && (
        <>
          <Button class="gold" onClick={start}>
            {say.start}
          </Button>
          <button type="button" onClick={() => setChanging(true)}>
            {say.change}
          </button>
        </>
      )}
      {callerOrganises && !open && round < rounds && (
        <Button onClick={() => confirm("endTournament", say.end, say.ending)}>{say.end}</Button>
      )}
      <Button class="danger" onClick={() => confirm("cancelTournament", say.cancel, cancelling)}>
        {say.cancel}
      </Button>
      {changing && open && <ChangeTournament live={live} onClose={() => setChanging(false)} />}
    </section>
  );
}

export function RemoveButton({ live, entrant }: { live: Live; entrant: Standing }) {
  const { remove, removing } = words().organise;
  async function confirm() {
    if (!(await ask(remove, removing(mention(entrant)), remove))) return;
    await live.change(tournaments.removeEntrant({ tournamentId: live.tournament.id, userId: entrant.userId }));
  }
  return (
    <Button class="plain" label={`${remove}: ${entrant.name}`} onClick={confirm}>
      <Icon name="close" />
    </Button>
  );
}
