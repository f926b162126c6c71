import "./invitations.css";
import { computed, signal } from "@preact/signals";
import { lobby } from "../api/clients";
import { type Invitation, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { Button } from "../ui/button";
import { moveTo } from "./actions";
import { mention } from "./people";
import { TableTerms } from "./terms";
import { invitations, openTableId, seatedAt, tableById, tiedTo } from "./view";

/** Tells an invitation from a later one to the same table. */
export const keyOf = ({ table, expireTime }: Invitation): string => `${table?.id} ${expireTime?.seconds}`;

/** Those that the player has put off until their game is over. */
const putOff = signal<string[]>([]);

const canAccept = computed(() => tiedTo.value?.state !== TableState.PLAYING);

/** The invitations that call for an answer, newest first. */
export const offers = computed(() =>
  invitations.value.filter((offer) => canAccept.value || !putOff.value.includes(keyOf(offer))),
);

/** A search's dialog covers the page for minutes, so it shows the offers itself. */
export const offersInDialog = signal(false);

/** A card would cover a game, or nag somebody who cannot accept. */
const keptSlim = computed(() => !canAccept.value || tableById(openTableId.value)?.state === TableState.PLAYING);

export function headline({ sender, challenge, rematchOfTableId }: Invitation): string {
  return (rematchOfTableId ? t().wantsRematch : challenge ? t().challengesYou : t().invitesYou)(mention(sender));
}

/** The newest offers of a seat, as cards over the page. */
export function InvitationCards({ inDialog = false }) {
  const shown = keptSlim.value || inDialog !== offersInDialog.value ? [] : offers.value.slice(0, 2);
  return (
    <div class="offers" aria-live="polite">
      {shown.map((offer) => (
        <div key={offer.table?.id} class="panel offer">
          <strong>{headline(offer)}</strong>
          {offer.table && <TableTerms table={offer.table} />}
          <Cost />
          <Answers offer={offer} />
        </div>
      ))}
    </div>
  );
}

/** The newest offer, as a bar that takes its own room above a game. */
export function InvitationBar() {
  const offer = keptSlim.value ? offers.value[0] : undefined;
  return (
    <div aria-live="polite">
      {offer && (
        <div key={offer.table?.id} class="offer-bar">
          <p>
            <strong>{headline(offer)}</strong>
            <Cost />
          </p>
          <Answers offer={offer} />
        </div>
      )}
    </div>
  );
}

/** What accepting means for the seat that the player has. */
function Cost() {
  if (!seatedAt.value) return null;
  const words = t().offer;
  return <small>{!canAccept.value ? words.afterGame : tiedTo.value ? words.costsSeat : words.gameWillWait}</small>;
}

function Answers({ offer }: { offer: Invitation }) {
  const tableId = offer.table?.id ?? "";
  function later() {
    putOff.value = invitations.value.map(keyOf).filter((key) => key === keyOf(offer) || putOff.value.includes(key));
  }
  return (
    <div class="actions">
      {canAccept.value ? (
        <Button class="small primary" onClick={() => moveTo(tableId)}>
          {t().accept}
        </Button>
      ) : (
        <button type="button" class="small" onClick={later}>
          {t().offer.later}
        </button>
      )}
      <Button class="small" onClick={() => lobby.declineInvitation({ tableId })}>
        {t().decline}
      </Button>
    </div>
  );
}
