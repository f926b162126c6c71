import { amGuest, amProgram, myId } from "../api/session";
import { t } from "../i18n";
import { leave } from "../lobby/actions";
import { link } from "../router";
import { RoundLeaving } from "../tournaments/parts";
import { Button } from "../ui/button";
import { TableDialog } from "./dialog";
import { costOfLeaving, otherPeople } from "./stakes";
import { ownSeat, type TableState } from "./state";

/** The viewer has a seat in a game that is going on, or has been promised one. */
export const mayLeave = (state: TableState): boolean =>
  !state.result && (!!ownSeat(state) || state.seats.some(({ nextPlayer }) => nextPlayer?.userId === myId.value));

/** Asks before leaving, with what that costs as the game stands at this moment. */
export function LeaveDialog({ tableId, state, onClose }: { tableId: string; state: TableState; onClose(): void }) {
  const usesQuickMatch = !amGuest.value && !amProgram.value;
  const tournamentId = state.occasion?.tournamentId;
  const remembered = usesQuickMatch && state.seat > 0 && otherPeople(state).length > 0;
  return (
    <TableDialog title={t().leaveGame} onClose={onClose}>
      {state.untimed && (
        <>
          <p>{t().comeBackLater}</p>
          <a class="button primary" href={link()}>
            {t().keepForLater}
          </a>
        </>
      )}
      {tournamentId ? (
        <RoundLeaving tournamentId={tournamentId} />
      ) : (
        <p>
          {t().leaving[costOfLeaving(state)]} {remembered && t().leavingIsRemembered}
        </p>
      )}
      <div class="actions">
        <Button class={state.untimed ? "danger" : "primary"} onClick={() => leave(tableId)}>
          {t().leaveGame}
        </Button>
        <button type="button" onClick={onClose}>
          {t().cancel}
        </button>
      </div>
    </TableDialog>
  );
}
