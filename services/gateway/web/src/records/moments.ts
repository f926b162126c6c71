import { type Card, cardOf, jackOfDiamonds, queenOfSpades, rankOf, sorted, suitOf, without } from "../cards/card";
import { type HandRecord, type Seat, Suit } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { passTarget, seats } from "../table/seats";
import { type Played, playedOf } from "../table/state";
import { deal } from "./shuffle";

/** A hand at one step, with every card face up. Lists of four are north first. */
export interface Moment {
  stage: "dealt" | "passed" | "playing";
  hands: Card[][];
  /** The cards about to be passed, or just received. */
  marked: Card[];
  trick: Played[];
  trickNumber: number;
  /** How many cards have been played. */
  playNumber: number;
  taker?: Seat;
  points: number[];
}

export interface Step {
  record: HandRecord;
  moment: Moment;
}

export const stepsOf = (game: Game): Step[] =>
  game.hands.flatMap((record) => momentsOf(game, record).map((moment) => ({ record, moment })));

/** The step that shows a play of a hand, or for play 0 its deal and the passes. It is -1 if there is none. */
export const stepOf = (steps: Step[], at: { handNumber: number; playNumber: number }): number =>
  steps.findIndex(({ record, moment }) => record.handNumber === at.handNumber && moment.playNumber === at.playNumber);

/** Every step of a recorded hand, starting from the deal that the game's seed and cuts give. */
export function momentsOf(game: Game, record: HandRecord): Moment[] {
  const given = (seat: Seat) => record.passes.find((pass) => pass.seat === seat)?.cards.map(cardOf) ?? [];
  let now: Moment = {
    stage: "dealt",
    hands: deal(game.seed, game.cuts, record.handNumber),
    marked: seats.flatMap(given),
    trick: [],
    trickNumber: 0,
    playNumber: 0,
    points: [0, 0, 0, 0],
  };
  const moments = [now];

  if (record.passes.length === 4) {
    const received = (seat: Seat) =>
      seats.filter((from) => passTarget(from, record.passDirection) === seat).flatMap(given);
    const hands = seats.map((seat, i) => sorted([...without(now.hands[i] ?? [], given(seat)), ...received(seat)]));
    now = { ...now, stage: "passed", hands };
    moments.push(now);
  }

  for (const [i, play] of playedOf(record.plays).entries()) {
    const trick = i % 4 === 0 ? [play] : [...now.trick, play];
    const taker = trick.length === 4 ? trick.reduce(higher).seat : undefined;
    const worth = trick.reduce((sum, { card }) => sum + pointsOf(card, game), 0);
    now = {
      stage: "playing",
      hands: now.hands.map((hand, at) => (seats[at] === play.seat ? without(hand, [play.card]) : hand)),
      marked: [],
      trick,
      trickNumber: Math.floor(i / 4) + 1,
      playNumber: i + 1,
      taker,
      points: now.points.map((points, at) => (seats[at] === taker ? points + worth : points)),
    };
    moments.push(now);
  }
  return moments;
}

const higher = (best: Played, next: Played) =>
  suitOf(next.card) === suitOf(best.card) && rankOf(next.card) > rankOf(best.card) ? next : best;

function pointsOf(card: Card, { rules }: Game): number {
  if (card === jackOfDiamonds && rules?.jackOfDiamonds) return -10;
  return card === queenOfSpades ? 13 : Number(suitOf(card) === Suit.HEARTS);
}
