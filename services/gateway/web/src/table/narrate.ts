import { cardOf } from "../cards/card";
import { cardName } from "../cards/face";
import { type Event, SeatStatus } from "../gen/corazones/table/v1/table_pb";
import { figure, list, t } from "../i18n";
import { handInWords } from "../lobby/terms";
import { announce } from "../ui/notices";
import { nameAt } from "./seats";
import type { TableState } from "./state";

/** Tells a screen reader what has just been drawn. */
export function narrate(
  { kind }: Event,
  { rules, players, seat: viewer, received }: TableState,
  before: TableState,
): void {
  const name = (seat: number) => nameAt(players, seat);
  switch (kind.case) {
    case "handDealt":
      announce(handInWords(kind.value.handNumber, rules));
      break;
    case "cardsReceived":
      if (viewer) announce(t().youReceived(list(received.map(cardName))));
      break;
    case "cardPlayed":
      if (kind.value.card) announce(`${name(kind.value.seat)}: ${cardName(cardOf(kind.value.card))}`);
      if (kind.value.breaksHearts) announce(t().heartsBroken);
      break;
    case "trickTaken":
      announce(t().takesTrick(name(kind.value.seat), kind.value.points));
      break;
    case "handScored":
      if (kind.value.moonShooter) announce(t().shotTheMoon(name(kind.value.moonShooter)));
      announce(`${t().total}: ${list(kind.value.scores.map(({ seat, total }) => `${name(seat)} ${figure(total)}`))}`);
      break;
    case "seatChanged":
      // A latecomer is said to be present, and has not come back.
      if (before.seats.some(({ seat, status }) => seat === kind.value.seat && status === kind.value.status)) break;
      announce(`${name(kind.value.seat)}: ${statusText(kind.value.status)}`);
      break;
  }
}

export function statusText(status: SeatStatus): string {
  if (status === SeatStatus.AWAY) return t().away;
  return status === SeatStatus.FORFEITED ? t().left : t().back;
}
