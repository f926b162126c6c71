import { EndReason, type Player, Seat, StopCause } from "../gen/corazones/game/v1/game_pb";
import type { Game, RatingChange } from "../gen/corazones/rating/v1/rating_pb";
import { isolate, list, t } from "../i18n";
import { nameAt, nameOf } from "../table/seats";

/** How far a rating moved, as it is shown. A deleted account's change has no ratings. */
export const movement = (change?: RatingChange): number | undefined =>
  change?.before && change.after && Math.round(change.after.value) - Math.round(change.before.value);

/** Who had each seat in a hand. A game's own players are those with whom it ended. */
export const playersInHand = ({ players, substitutions }: Game, handNumber: number): Player[] =>
  players.map(
    (player) =>
      substitutions.find((each) => each.player?.seat === player.seat && each.handNumber > handNumber)?.replaced ??
      player,
  );

/** The seat that a user had in a game, or south if they had none. */
export const viewpointOf = ({ players, substitutions }: Game, userId: string): Seat =>
  [...players, ...substitutions.map(({ replaced }) => replaced)].find((player) => userId && player?.userId === userId)
    ?.seat ?? Seat.SOUTH;

/** What a game's standings do not show: who played which hands, and why the ratings moved as they did. */
export function notesOn(game: Game): string[] {
  const named = (player?: Player) => isolate(nameOf(player));
  return [
    ...game.substitutions.map((each) => t().tookOver(named(each.player), named(each.replaced), each.handNumber)),
    ...(game.rated ? ratedNotes(game) : []),
    ...(game.practice ? practiceNotes(game) : []),
    ...(game.hinted ? [t().hintWasTaken] : []),
  ];
}

function ratedNotes({ players, standings, ratingChanges, reason, stop }: Game): string[] {
  const [stayer, ...others] = standings.filter((standing) => !standing.forfeited);
  const outlasted = reason === EndReason.FINISHED || stop?.cause === StopCause.LEFT;
  if (stayer && others.length === 0 && outlasted) {
    const moved = movement(ratingChanges.find((change) => change.seat === stayer.seat));
    if (moved === 0) return [t().walkover(nameAt(players, stayer.seat))];
  }
  return reason === EndReason.CUT_SHORT ? [t().onlyForfeitsLose] : [];
}

function practiceNotes({ players, weakenedSeats, reason }: Game): string[] {
  const experts = weakenedSeats.map((seat) => nameAt(players, seat));
  return [
    ...(reason === EndReason.CUT_SHORT ? [t().unfinishedPractice] : []),
    ...(experts.length > 0 ? [t().expertsWeakened(list(experts), experts.length)] : []),
  ];
}
