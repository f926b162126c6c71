import { type Card, cardOf, queenOfSpades, suitOf, twoOfClubs, without } from "../cards/card";
import { type PassDirection, type Rules, Seat, Suit } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { momentsOf } from "../records/moments";
import { seats } from "../table/seats";
import type { Played, Taken } from "../table/state";
import type { Turn } from "./address";

/** All that a seat could know at a decision, and nothing else. Lists of four are north first. */
export interface Position {
  hand: Card[];
  legal: Card[];
  direction: PassDirection;
  passed: Card[];
  received: Card[];
  trick: Played[];
  earlier: Taken[];
  heartsBroken: boolean;
  /** Taken in this hand, and the totals before it. */
  points: number[];
  totals: number[];
}

/** There is none unless the seat had a choice at that turn. */
export function positionAt(game: Game, seat: Seat, { handNumber, playNumber }: Turn): Position | undefined {
  const record = game.hands[handNumber - 1];
  const pass = record?.passes.find((each) => each.seat === seat);
  if (!record || (playNumber === 0 ? pass : record.plays[playNumber - 1])?.seat !== seat) return undefined;

  const moments = momentsOf(game, record);
  const past = moments.slice(0, playNumber === 0 ? 1 : moments.findIndex((each) => each.playNumber === playNumber));
  const now = past.at(-1);
  if (!now) return undefined;
  const own = seat - Seat.NORTH;
  const hand = now.hands[own] ?? [];
  const trick = now.taker ? [] : now.trick;
  const earlier = past.flatMap(({ trick: plays, taker, points }, i) => {
    const gained = (at: number) => (points[at] ?? 0) - (past[i - 1]?.points[at] ?? 0);
    return taker ? [{ plays, taker, points: gained(taker - Seat.NORTH) }] : [];
  });
  const heartsBroken = [...earlier.flatMap(({ plays }) => plays), ...trick].some(
    ({ card }) => isHeart(card) || (card === queenOfSpades && game.rules?.queenBreaksHearts),
  );
  const seen = { hand, trick, earlier, heartsBroken };
  const legal = playNumber === 0 ? hand : legalCards(seen, game.rules);
  if (legal.length < 2) return undefined;
  return {
    ...seen,
    legal,
    direction: record.passDirection,
    passed: playNumber === 0 ? [] : (pass?.cards.map(cardOf) ?? []),
    received: without(past.find(({ stage }) => stage === "passed")?.hands[own] ?? [], past[0]?.hands[own] ?? []),
    points: now.points,
    totals: seats.map((each) => game.hands[handNumber - 2]?.scores.find((score) => score.seat === each)?.total ?? 0),
  };
}

const isHeart = (card: Card): boolean => suitOf(card) === Suit.HEARTS;

/** Repeats the engine's rules, since a record does not say which cards were legal. */
export function legalCards(
  { hand, trick: [lead], earlier, heartsBroken }: Pick<Position, "hand" | "trick" | "earlier" | "heartsBroken">,
  rules?: Rules,
): Card[] {
  const ifAny = (cards: Card[], allowed: (card: Card) => boolean) =>
    cards.some(allowed) ? cards.filter(allowed) : cards;
  const first = earlier.length === 0;
  if (!lead) return ifAny(hand, (card) => (first ? card === twoOfClubs : heartsBroken || !isHeart(card)));
  const following = ifAny(hand, (card) => suitOf(card) === suitOf(lead.card));
  if (!first || rules?.pointsOnFirstTrick) return following;
  return ifAny(following, (card) => !isHeart(card) && card !== queenOfSpades);
}
