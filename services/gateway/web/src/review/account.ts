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
  /** What the player's own decisions added. */
  play: number;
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
  costPerHand: number;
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
  const handsPlayed = new Set(own.map(({ handNumber }) => handNumber)).size;
  return {
    player,
    own,
    mistakes,
    costliest: [...mistakes].sort((a, b) => b.cost - a.cost).slice(0, 3),
    costPerHand: costOf(own) / Math.max(1, handsPlayed),
    hands: review.hands.map(({ handNumber, expectedPoints, cost, points }) => {
      const play = costOf(own.filter((decision) => decision.handNumber === handNumber));
      const moon = !!game.hands[handNumber - 1]?.moonShooter;
      const result = points === undefined ? undefined : { points, luck: points - expectedPoints - cost, moon };
      return { handNumber, cards: expectedPoints, play, standIn: cost - play, result };
    }),
  };
}

const costOf = (decisions: Decision[]): number => decisions.reduce((sum, { cost }) => sum + cost, 0);
