// A review is at #/review/TABLE/SEAT, and one of its decisions at #/review/TABLE/SEAT/HAND/PLAY.
// For a seat that changed hands, #/review/TABLE/SEAT/0/0/USER says whose review it is.
import type { Seat } from "../gen/corazones/game/v1/game_pb";
import { link } from "../router";

/** Which decision of a game. Play 0 is the pass. */
export interface Turn {
  handNumber: number;
  playNumber: number;
}

export const linkToTurn = (page: "review" | "try", tableId: string, seat: Seat, turn: Turn): string =>
  link(page, [tableId, seat, turn.handNumber, turn.playNumber].join("/"));

/** Reads what follows the table's id. A number that is missing is 0. */
export function readAddress(rest: string): { seat: Seat; turn: Turn; userId: string } {
  const parts = rest.split("/");
  const [seat = 0, handNumber = 0, playNumber = 0] = parts.map(Number);
  return { seat, turn: { handNumber, playNumber }, userId: parts[3] ?? "" };
}
