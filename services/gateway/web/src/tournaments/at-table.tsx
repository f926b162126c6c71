// What the table's page adds while a tournament's game is in play.

import { Phase } from "../gen/corazones/table/v1/table_pb";
import { EntryState, Format } from "../gen/corazones/tournament/v1/tournament_pb";
import { list, t } from "../i18n";
import { nameAt } from "../table/seats";
import { ownSeat, type TableState } from "../table/state";
import { Countdown } from "../ui/countdown";
import { Spinner } from "../ui/load";
import { RoundLink } from "./links";
import { useTournamentOnce } from "./live";
import { words } from "./words";

/** Which tournament and round this is, whom the deal waits for, and why the viewer has lost their seat. */
export function RoundBanner({ state }: { state: TableState }) {
  const { tournamentId = "", round = 0 } = state.occasion ?? {};
  const out = state.seat > 0 && !ownSeat(state);
  const tournament = useTournamentOnce(tournamentId, Number(out)).value;
  const late = state.phase === Phase.READYING ? state.seats.filter(({ ready }) => !ready) : [];
  const names = late.filter(({ seat }) => seat !== state.seat).map(({ seat }) => nameAt(state.players, seat));
  const removed = tournament?.ownState === EntryState.REMOVED;
  return (
    <>
      <p class="round-banner">
        {tournament ? <RoundLink tournament={tournament} round={round} /> : t().tournamentRound(round)}
      </p>
      <div class="bulletins" aria-live="polite">
        {out && <p data-urgent="true">{removed ? words().own.removed : words().table.out}</p>}
        {names.length > 0 && (
          <p>
            <span>{words().table.notReady(list(names))}</span>
            {state.deadline && <Countdown until={state.deadline} />}
          </p>
        )}
      </div>
    </>
  );
}

/** What leaving the game costs in its tournament. */
export function RoundLeaving({ tournamentId }: { tournamentId: string }) {
  const { value: tournament, error } = useTournamentOnce(tournamentId);
  const { leaving, staysEntered } = words().table;
  if (!tournament) return error === undefined ? <Spinner /> : <p>{t().leaving.unrated}</p>;
  const { format, round, rounds, ownState } = tournament;
  const goesOn = format !== Format.KNOCKOUT && round < rounds && ownState === EntryState.ACTIVE;
  return (
    <p>
      {leaving[format - 1]} {goesOn && staysEntered}
    </p>
  );
}
