// What the player is told, and where they are taken, when a table of theirs changes.
import { effect, signal } from "@preact/signals";
import { lobby } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { myId } from "../api/session";
import { visible } from "../device";
import { HoldState, type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { list, t } from "../i18n";
import { go, link, route } from "../router";
import { feed } from "../table/current";
import { wayBack } from "../table/way-back";
import { notify } from "../ui/notices";
import { goneFrom, guestsWho, newlyDeclined } from "./holds";
import { mention } from "./people";
import { leaving, openTableId, pastHolds, seatedAt } from "./view";

const maxUntold = 3;
const maxPastHolds = 20;

/** The game at which the player has asked for a seat, until that is settled. It is followed from other pages too. */
export const askedAt = signal<{ id: string; code: string } | undefined>(undefined);

// The request goes a moment before the seat comes, so this outlasts it.
let lastAskedId = "";

// A table's own stream may show its game before the lobby's tells of the start.
let lastSeenGameId = "";
effect(() => {
  if (feed.value?.state.value && feed.value.tableId === openTableId.value) lastSeenGameId = openTableId.value;
});

// A notice lasts seconds, so a hidden tab saves it for the player's return.
const untold = signal<string[]>([]);
effect(() => {
  if (!visible.value || untold.value.length === 0) return;
  notify(untold.value.join(" "));
  untold.value = [];
});

function tell(text: string): void {
  untold.value = [...untold.value, text].slice(-maxUntold);
}

/** `afterGap` says that the tab was hidden or cut off in between. */
export function tellOfOwnTable(before: Table | undefined, now: Table | undefined, afterGap: boolean): void {
  if (before?.id !== now?.id) pastHolds.value = [];
  if (now?.state === TableState.WAITING && before?.id === now.id) tellOfAnswers(before, now);

  const wasWaiting = before?.state === TableState.WAITING;
  const closed = now?.state === TableState.CLOSED;
  if (wasWaiting && (!now || closed) && leaving.value !== before.id) {
    if (openTableId.value === before.id) go(wayBack(before.occasion).href, { replace: true });
    if (closed) tell(t().tableClosed);
    else void whySeatIsLost(before, afterGap).then(tell);
  }
  // A game does not wait long for its players, wherever they have wandered.
  const seatGiven = now?.id === lastAskedId;
  if (seatGiven) {
    askedAt.value = undefined;
    lastAskedId = "";
  }
  // A club's organiser seats people unasked. After a gap they may be playing that game on another device.
  const { clubId, tournamentId } = now?.occasion ?? {};
  const seatedInClub = !!clubId && !tournamentId && before?.id !== now?.id && !afterGap;
  const begunUnseen = wasWaiting && now?.id !== lastSeenGameId;
  if ((begunUnseen || seatGiven || seatedInClub) && now?.state === TableState.PLAYING && openTableId.value !== now.id) {
    go(link("table", now.id, now.code));
    if (seatedInClub) tell(t().clubGameStarts);
  }
}

function tellOfAnswers(before: Table, now: Table): void {
  const declined = newlyDeclined(before, now);
  const lapsed = guestsWho(goneFrom(now, before.heldSeats), HoldState.INVITED);
  pastHolds.value = goneFrom(now, [...pastHolds.value, ...before.heldSeats]).slice(-maxPastHolds);
  if (declined.length > 0) tell(t().invitees.haveDeclined(list(declined.map(mention)), declined.length));
  if (lapsed.length > 0) tell(t().invitees.haveNotCome(list(lapsed.map(mention)), lapsed.length));
}

/** The stream gives no reason. But a private table that others still sit at hides only from somebody who was removed. */
async function whySeatIsLost({ id, code, hostId }: Table, afterGap: boolean): Promise<string> {
  if (afterGap) return t().seatLostWhileAway;
  if (hostId === myId.value) return t().seatLost;
  if (!code) return t().seatLostOrRemoved;
  return lobby.getTable({ tableId: id, code }).then(
    () => t().seatLost,
    (error) => (reasonOf(error) === "NO_SUCH_TABLE" ? t().removedByHost : t().seatLostOrRemoved),
  );
}

export function tellOfWatchedTable({ id, state, seatRequests }: Table, code: string): void {
  const request = seatRequests.find(({ person }) => person?.userId === myId.value);
  const playing = state === TableState.PLAYING;
  if (playing && request && !request.refused) {
    askedAt.value = { id, code };
    lastAskedId = id;
  } else if (askedAt.value?.id === id) {
    askedAt.value = undefined;
    if (!playing) tell(t().latecomers.tooLate);
    else if (request && openTableId.value !== id) tell(t().latecomers.refused);
  }
}

/** People share a table by copying the address, which leads nowhere without a private table's code. */
export function keepCodeInAddress(): void {
  const own = seatedAt.value;
  if (own?.code && own.id === openTableId.value && route.value.code !== own.code) {
    go(link("table", own.id, own.code), { replace: true });
  }
}
