import type { ReviewPoint } from "../gen/corazones/rating/v1/review_pb";

type Point = Pick<ReviewPoint, "costPerHand" | "hands">;

export const gamesForATrend = 10;

/** A change must be this many standard errors, which chance gives under one time in 25, and this many points. */
const clearOfNoise = 2.5;
const worthSaying = 0.3;

export interface Trend {
  direction: "tooFew" | "unclear" | "better" | "worse";
  /** The cost a hand over the earlier half of the games, the later half, and all. */
  before: number;
  after: number;
  overall: number;
}

/** Compares the later half of a player's reviewed games with the earlier. A game weighs as much as its hands. */
export function trendOf(history: Point[]): Trend {
  const half = Math.floor(history.length / 2);
  const [earlier, later] = [history.slice(0, half), history.slice(half)];
  const means = { before: mean(earlier), after: mean(later), overall: mean(history) };
  if (history.length < gamesForATrend) return { ...means, direction: "tooFew" };

  const varianceOfAHand = (squares(earlier) + squares(later)) / (history.length - 2);
  const error = Math.sqrt(varianceOfAHand * (1 / handsIn(earlier) + 1 / handsIn(later)));
  const change = means.after - means.before;
  const clear = Math.abs(change) >= Math.max(worthSaying, clearOfNoise * error);
  return { ...means, direction: clear ? (change < 0 ? "better" : "worse") : "unclear" };
}

const weighted = (points: Point[], value: (cost: number) => number): number =>
  points.reduce((sum, { costPerHand, hands }) => sum + hands * value(costPerHand), 0);

const handsIn = (points: Point[]): number => weighted(points, () => 1);
const mean = (points: Point[]): number => weighted(points, (cost) => cost) / Math.max(1, handsIn(points));

function squares(points: Point[]): number {
  const middle = mean(points);
  return weighted(points, (cost) => (cost - middle) ** 2);
}
