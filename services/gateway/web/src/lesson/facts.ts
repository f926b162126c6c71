// What a player can tell from their cards and the table, under the standard rules.
import { type Card, queenOfSpades, rankOf, suitOf } from "../cards/card";
import { Rank, Suit } from "../gen/corazones/game/v1/game_pb";
import type { SeatState } from "../gen/corazones/table/v1/table_pb";
import type { Played, TableState } from "../table/state";

export const queenPoints = 13;
export const allPoints = 26;

export const isHeart = (card: Card): boolean => suitOf(card) === Suit.HEARTS;

/** The king or the ace of spades. */
export const beatsQueen = (card: Card): boolean => suitOf(card) === Suit.SPADES && card > queenOfSpades;

export const cardsOf = (plays: Played[]): Card[] => plays.map(({ card }) => card);

/** The card that takes a trick as it stands. */
export const topOf = (trick: Card[]): Card =>
  trick.reduce((top, card) => (suitOf(card) === suitOf(top) && card > top ? card : top));

export const lowFirst = (cards: Card[]): Card[] => [...cards].sort((a, b) => rankOf(a) - rankOf(b));

export const pointsTaken = ({ seats }: TableState): number => seats.reduce((sum, { points }) => sum + points, 0);

/** Who has every point that has been taken, if any has. */
export function soleTaker({ seats }: TableState): SeatState | undefined {
  const takers = seats.filter(({ points }) => points > 0);
  return takers.length === 1 ? takers[0] : undefined;
}

/** The queen is in somebody else's hand. */
export function queenIsOut(state: TableState): boolean {
  const trick = cardsOf(state.trick);
  if ([...state.hand, ...trick].includes(queenOfSpades)) return false;
  const taken = pointsTaken(state);
  // Thirteen points are either the queen alone or every heart.
  return taken === queenPoints ? state.heartsBroken && !trick.some(isHeart) : taken < queenPoints;
}

export type Danger = "queen" | "highSpade" | "highHeart" | "high";

export function dangerOf(card: Card, queenInPlay: boolean): Danger {
  if (card === queenOfSpades) return "queen";
  if (beatsQueen(card) && queenInPlay) return "highSpade";
  return isHeart(card) && rankOf(card) >= Rank.JACK ? "highHeart" : "high";
}

/** Cards in the order in which to be rid of them. Low spades come last while they can keep the queen away. */
export function worstFirst(cards: Card[], queenInPlay: boolean): Card[] {
  const weights = { queen: 60, highSpade: 40, highHeart: 20, high: 0 };
  const isGuard = (card: Card) => queenInPlay && suitOf(card) === Suit.SPADES && card < queenOfSpades;
  const weight = (card: Card) => rankOf(card) + (isGuard(card) ? -20 : weights[dangerOf(card, queenInPlay)]);
  return [...cards].sort((a, b) => weight(b) - weight(a));
}
