// What a review comes to for one player. A seat's moves may also be a bot's, or those of whoever else had the seat.
import type { Player, Seat } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { type Decision, type Review, Verdict } from "../gen/corazones/rating/v1/review_pb";
import { playersInHand } from "../records/notes";
import { isBot, playerAt } from "../table/seats";

export interface HandAccount {
  handNumber: number;
  /** What the cards could be expected to take. */
  cards: number;
  /** What the player's own decisions added. Absent if they made none. */
  play?: number;
  /** What the decisions that others made in the seat added. */
  standIn: number;
  /** Absent if the hand was not finished. */
  result?: { points: number; luck: number; moon: boolean };
}

export interface Account {
  player?: Player;
  /** The player's own decisions. */
  own: Decision[];
  /** Those of them that were worse than good, in order. */
  mistakes: Decision[];
  /** The three that cost most, the costliest first. */
  costliest: Decision[];
  /** As on a profile, over the finished hands in which they made most of the decisions. */
  costPerHand?: number;
  hands: HandAccount[];
}

export const holderOf = (game: Game, seat: Seat, handNumber: number): Player | undefined =>
  playerAt(playersInHand(game, handNumber), seat);

/** A seat's review is about the viewer if they ever had that seat, and otherwise about whoever had it last. */
export const subjectOf = (game: Game, seat: Seat, viewerId: string): Player | undefined =>
  game.substitutions.find(({ replaced }) => viewerId && replaced?.seat === seat && replaced.userId === viewerId)
    ?.replaced ?? playerAt(game.players, seat);

export function accountOf(game: Game, review: Review, viewerId: string): Account {
  const player = subjectOf(game, review.seat, viewerId);
  const own = review.decisions.filter(
    ({ handNumber, byBot }) => holderOf(game, review.seat, handNumber) === player && (!byBot || isBot(player)),
  );
  const mistakes = own.filter(({ verdict }) => verdict > Verdict.GOOD);
  const inHand = (decisions: Decision[], hand: number) => decisions.filter(({ handNumber }) => handNumber === hand);
  const costs = review.hands.flatMap(({ handNumber, unfinished }) => {
    const made = inHand(own, handNumber);
    return !unfinished && 2 * made.length > inHand(review.decisions, handNumber).length ? costOf(made) : [];
  });
  return {
    player,
    own,
    mistakes,
    costliest: [...mistakes].sort((a, b) => b.cost - a.cost).slice(0, 3),
    costPerHand: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) / costs.length : undefined,
    hands: review.hands.map(({ handNumber, expectedPoints, cost, points, unfinished }) => {
      const made = inHand(own, handNumber);
      const play = made.length > 0 ? costOf(made) : undefined;
      const moon = !!game.hands[handNumber - 1]?.moonShooter;
      const result = unfinished ? undefined : { points, luck: points - expectedPoints - cost, moon };
      return { handNumber, cards: expectedPoints, play, standIn: cost - costOf(made), result };
    }),
  };
}

const costOf = (decisions: Decision[]): number => decisions.reduce((sum, { cost }) => sum + cost, 0);
