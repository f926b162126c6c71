// The seats that a table keeps for invited people.
import { HoldState, type Person, type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";

export const guestsWho = (table: Table, state: HoldState): Person[] =>
  table.heldSeats.flatMap((hold) => (hold.state === state && hold.person ? hold.person : []));

export const includes = (people: readonly { userId: string }[], { userId }: { userId: string }): boolean =>
  people.some((person) => person.userId === userId);

/** Everybody who sits at a table, is invited to it or has declined. */
export const namedAt = ({ players, heldSeats }: Table) => [
  ...players,
  ...heldSeats.flatMap(({ person }) => person ?? []),
];

/** How many free seats somebody without an invitation may take. */
export const openSeatCount = (table: Table): number => Math.max(0, 4 - table.players.length - table.heldCount);

/** Who has declined, and whose seat has lapsed without an answer, between two views of a waiting table. */
export function answersBetween(before: Table, now: Table): { declined: Person[]; lapsed: Person[] } {
  if (before.id !== now.id || now.state !== TableState.WAITING) return { declined: [], lapsed: [] };
  return {
    declined: guestsWho(now, HoldState.DECLINED).filter((who) => !includes(guestsWho(before, HoldState.DECLINED), who)),
    lapsed: guestsWho(before, HoldState.INVITED).filter((who) => !includes(namedAt(now), who)),
  };
}
