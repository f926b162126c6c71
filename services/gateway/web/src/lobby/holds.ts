// The seats that a table keeps for invited people.
import { type HeldSeat, HoldState, type Person, type Table } from "../gen/corazones/lobby/v1/lobby_pb";

/** The people whose holds are in a state. Deleted accounts are left out. */
export const guestsWho = (holds: HeldSeat[], state: HoldState): Person[] =>
  holds.flatMap((hold) => (hold.state === state && hold.person?.name ? hold.person : []));

/** The users who sit at a table, are invited to it or have declined. */
export const idsAt = ({ players, heldSeats }: Table): (string | undefined)[] => [
  ...players.map(({ userId }) => userId),
  ...heldSeats.map(({ person }) => person?.userId),
];

/** The holds of people whom a table neither seats nor lists. */
export const goneFrom = (table: Table, holds: HeldSeat[]): HeldSeat[] =>
  holds.filter(({ person }) => !idsAt(table).includes(person?.userId));

/** Who has declined between two views of a table. */
export function newlyDeclined(before: Table, now: Table): Person[] {
  const known = guestsWho(before.heldSeats, HoldState.DECLINED).map(({ userId }) => userId);
  return guestsWho(now.heldSeats, HoldState.DECLINED).filter(({ userId }) => !known.includes(userId));
}

/** How many free seats somebody without an invitation may take. */
export const openSeatCount = (table: Table): number => Math.max(0, 4 - table.players.length - table.heldCount);
