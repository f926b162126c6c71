import type { Player } from "../gen/corazones/game/v1/game_pb";
import type { TableState } from "./state";

/** A latecomer, and the first hand that they played. */
export interface Arrival {
  player?: Player;
  handNumber: number;
}

/** Who joined the game late. A seat's moves are counted from when its player sat down, so theirs are hands behind. */
export function arrivalsOf({ seats, players, rules }: TableState): Arrival[] {
  // Thirteen cards, and a pass in three hands of four.
  const movesPerHand = rules?.noPassing ? 13 : 13.75;
  const most = Math.max(...seats.map(({ moves }) => moves));
  return seats
    .map(({ moves }, i) => ({
      player: players[i],
      handNumber: Math.round((most - moves) / movesPerHand) + 1,
    }))
    .filter(({ handNumber }) => handNumber > 1);
}
