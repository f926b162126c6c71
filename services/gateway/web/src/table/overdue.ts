// When a table's stream must have something to say. Silence past that shows a dead connection before a heartbeat does.
import { SeatStatus } from "../gen/corazones/table/v1/table_pb";
import { hasBot, ownSeat, type TableState } from "./state";

/** How long the stream may take to show what a call did, or a deadline. In milliseconds, like the rest. */
export const answerTime = 3000;

// With no player connected, the server looks at a game only this long after it was due to move.
const unattendedDelay = 5000;

/** How soon the game will move on by itself, or Infinity if nothing says that it will. */
export function newsWithin(state: TableState, now: number): number {
  const grace = ownSeat(state)?.status === SeatStatus.PRESENT ? answerTime : answerTime + unattendedDelay;
  const due = state.pause?.until ?? state.abandonAt ?? state.deadline;
  if (due !== undefined) return due > now ? due - now + grace : Infinity;
  const botToMove = state.waitingFor.some((seat) => hasBot(state, seat));
  return botToMove ? grace : Infinity;
}
