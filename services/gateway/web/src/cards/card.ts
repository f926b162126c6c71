import { Rank, Suit } from "../gen/corazones/game/v1/game_pb";

/** A card as the fair deal numbers them: 0 to 51, clubs, diamonds, spades, hearts, each two to ace. */
export type Card = number;

/** A card as the API sends it. */
export interface ApiCard {
  rank: Rank;
  suit: Suit;
}

export const deck: readonly Card[] = Array.from({ length: 52 }, (_, card) => card);

export const rankOf = (card: Card): Rank => (card % 13) + Rank.TWO;
export const suitOf = (card: Card): Suit => Math.floor(card / 13) + Suit.CLUBS;
export const cardOf = ({ rank, suit }: ApiCard): Card => (suit - Suit.CLUBS) * 13 + rank - Rank.TWO;
export const toApi = (card: Card): ApiCard => ({ rank: rankOf(card), suit: suitOf(card) });

export const twoOfClubs = cardOf({ rank: Rank.TWO, suit: Suit.CLUBS });
export const queenOfSpades = cardOf({ rank: Rank.QUEEN, suit: Suit.SPADES });
export const jackOfDiamonds = cardOf({ rank: Rank.JACK, suit: Suit.DIAMONDS });

export const sorted = (cards: readonly Card[]): Card[] => [...cards].sort((a, b) => a - b);
export const without = (cards: readonly Card[], gone: readonly Card[]): Card[] =>
  cards.filter((card) => !gone.includes(card));
