import { EndReason, type Player } from "../gen/corazones/game/v1/game_pb";
import type { Game, RatingChange } from "../gen/corazones/rating/v1/rating_pb";
import { figure, t } from "../i18n";

export interface Summary {
  /** 0 unless they had the seat at the end of a finished game. */
  place: number;
  forfeited: boolean;
  facts: string[];
  others: { player: Player; forfeited: boolean }[];
  change?: RatingChange;
}

/** A game as a line in one player's history. */
export function summaryOf(game: Game, userId: string): Summary {
  const joined = game.substitutions.find(({ player }) => player?.userId === userId);
  const gaveWay = game.substitutions.find(({ replaced }) => replaced?.userId === userId);
  const seat = (gaveWay?.replaced ?? game.players.find((player) => player.userId === userId))?.seat;
  const standingAt = (at?: number) => game.standings.find((standing) => standing.seat === at);
  // The result of a seat that went to a latecomer is theirs.
  const own = gaveWay ? undefined : standingAt(seat);
  const finished = game.reason === EndReason.FINISHED;
  const facts = [
    finished ? own && t().totalPoints(figure(own.total)) : t().unfinished,
    game.occasion?.dailyDate ? t().dailyDeal : game.rated ? t().rated : game.practice ? t().practice : t().unrated,
    game.rules?.handCount && t().hands(game.rules.handCount),
    game.occasion?.tournamentId && t().tournamentRound(game.occasion.round),
    joined && t().joinedAtHand(joined.handNumber),
    gaveWay && t().replacedAtHand(gaveWay.handNumber),
    game.hinted && t().withHint,
    game.practice && game.weakenedSeats.length > 0 && t().busyServer,
  ];
  return {
    place: finished ? (own?.place ?? 0) : 0,
    // Only somebody who has left can lose their seat.
    forfeited: own?.forfeited ?? !!gaveWay,
    facts: facts.filter((fact): fact is string => !!fact),
    others: game.players
      .filter((player) => player.seat !== seat)
      .map((player) => ({ player, forfeited: standingAt(player.seat)?.forfeited ?? false })),
    change: own && game.ratingChanges.find((change) => change.seat === seat),
  };
}
