import { lobby } from "../api/clients";
import { type Invitation, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { Button } from "../ui/button";
import { sitDown } from "./actions";
import { TableTerms } from "./terms";
import { giveUpSeat, invitations, seatedAt } from "./view";

/** The newest offers of a seat, on every screen. They hold back while the player is in a game. */
export function Invitations() {
  const playing = seatedAt.value?.state === TableState.PLAYING;
  return (
    <div aria-live="polite">
      {!playing && invitations.value.slice(0, 2).map((offer) => <Offer key={offer.table?.id} offer={offer} />)}
    </div>
  );
}

function Offer({ offer: { table, sender, challenge, rematchOfTableId } }: { offer: Invitation }) {
  if (!table) return null;
  const words = rematchOfTableId ? t().wantsRematch : challenge ? t().challengesYou : t().invitesYou;
  const tableId = table.id;
  async function accept() {
    const own = seatedAt.value;
    if (own?.state === TableState.WAITING && own.id !== tableId) await giveUpSeat(own.id);
    await sitDown(lobby.joinTable({ tableId }));
  }
  return (
    <div class="panel offer">
      <strong>{words(isolate(sender?.name ?? ""))}</strong>
      <TableTerms table={table} />
      <div class="actions">
        <Button class="small primary" onClick={accept}>
          {t().accept}
        </Button>
        <Button class="small" onClick={() => lobby.declineInvitation({ tableId })}>
          {t().decline}
        </Button>
      </div>
    </div>
  );
}
