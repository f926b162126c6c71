// What a player stands to lose by leaving, or by letting a bot play. The server decides; this only says so beforehand.
import { Phase, type SeatState, SeatStatus } from "../gen/corazones/table/v1/table_pb";
import { hasBot, ownSeat, type TableState } from "./state";

type Moves = Pick<SeatState, "moves" | "botMoves">;

// A game that stops early forgives a bot's moves up to one hand's worth.
const movesInAHand = 14;

/** How many moves a player must make in person before a bot's are no more than a third. Above zero, they would forfeit. */
export const movesOwed = ({ moves, botMoves }: Moves): number => Math.max(0, 3 * botMoves - moves);

/** How many more moves in a row a bot can make before they are over a third. */
export const botMovesSpare = ({ moves, botMoves }: Moves): number =>
  Math.max(0, Math.floor((moves - 3 * botMoves) / 2));

const forfeitsIfStopped = (seat?: Moves): boolean => !!seat && movesOwed(seat) > 0 && seat.botMoves > movesInAHand;

/** The other people who have not left. */
export const otherPeople = (state: TableState): SeatState[] =>
  state.seats.filter(
    ({ seat, status }) => seat !== state.seat && status !== SeatStatus.FORFEITED && !hasBot(state, seat),
  );

export function costOfLeaving(state: TableState) {
  const own = ownSeat(state);
  const others = otherPeople(state);
  if (!own) return "seatGivenBack";
  if (state.occasion?.dailyDate) return "dailyTry";
  if (state.phase === Phase.READYING) return "cancels";
  if (state.practice) return "practice";
  if (!state.rated) return others.length > 0 ? "unrated" : "endsUnrated";
  if (forfeitsIfStopped(own) && others.length === 0) return "forfeitForAbsence";
  if (others.length === 0) return own.status === SeatStatus.AWAY ? "forfeitIfLeftBehind" : "endsRated";
  const onlyOneHere = own.status !== SeatStatus.AWAY && others.every(({ status }) => status === SeatStatus.AWAY);
  return onlyOneHere && !forfeitsIfStopped(own) ? "forfeitIfTheyReturn" : "forfeit";
}

/** What it costs the viewer if a game that waits for its players runs out of time. */
export function costOfLapse(state: TableState) {
  const own = ownSeat(state);
  if (!own) return "watching";
  if (state.phase === Phase.READYING) return "nothing";
  if (state.practice) return "practice";
  if (!state.rated) return "nothing";
  return forfeitsIfStopped(own) ? "forfeit" : "forfeitIfLeftBehind";
}
