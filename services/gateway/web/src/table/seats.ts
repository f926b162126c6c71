import { BotLevel, PassDirection, type Player, Seat } from "../gen/corazones/game/v1/game_pb";
import { isolate, t } from "../i18n";

export const seats = [Seat.NORTH, Seat.EAST, Seat.SOUTH, Seat.WEST] as const;

export const clockwise = (seat: Seat, steps: number): Seat => ((seat - Seat.NORTH + steps) % 4) + Seat.NORTH;

export function passTarget(from: Seat, direction: PassDirection): Seat {
  if (direction === PassDirection.LEFT) return clockwise(from, 1);
  return clockwise(from, direction === PassDirection.ACROSS ? 2 : 3);
}

const sides = ["bottom", "left", "top", "right"] as const;
export type Side = (typeof sides)[number];

/** Where a seat is drawn. A player sits at the bottom, and a spectator looks over south's shoulder. */
export const sideOf = (seat: Seat, viewer: Seat): Side => sides[(seat - (viewer || Seat.SOUTH) + 4) % 4] ?? "bottom";

export const playerAt = (players: readonly Player[], seat: Seat): Player | undefined =>
  players.find((player) => player.seat === seat);

export const isBot = (player?: Player): boolean => (player?.botLevel ?? BotLevel.UNSPECIFIED) !== BotLevel.UNSPECIFIED;

/** The server names a bot by its level, which three may share. Here each is the wind that blows from its seat. */
export const nameOf = (player?: Player): string =>
  (player && isBot(player) ? t().winds[player.seat - Seat.NORTH] : player?.name) || t().deletedPlayer;

/** A bot's level, or nothing for a person. */
export const levelOf = (player?: Player): string | undefined => t().botOfLevel[(player?.botLevel ?? 0) - BotLevel.EASY];

/** A seat's name, ready to stand in a sentence. */
export const nameAt = (players: readonly Player[], seat: Seat): string => isolate(nameOf(playerAt(players, seat)));
