// A table for scripts to start from: four people at the last trick of the first hand, seen from the south.
import { create } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { BotLevel, Rank, Seat, Suit } from "../../src/gen/corazones/game/v1/game_pb";
import { Action, Phase, SeatStatus, SnapshotSchema } from "../../src/gen/corazones/table/v1/table_pb";
import { fromSnapshot, type TableState } from "../../src/table/state";
import type { Init, Kind, Message } from "./script";

export const { NORTH, EAST, SOUTH, WEST } = Seat;
export const seats = [NORTH, EAST, SOUTH, WEST];
const names = ["Nora", "Elias", "Sofía", "Wassily_the_Unready"];

export type Scene = Init<typeof SnapshotSchema>;
type SeatChange = Omit<NonNullable<Scene["seats"]>[number], "$typeName">;

export const five = { rank: Rank.FIVE, suit: Suit.CLUBS };
export const table = {
  seat: SOUTH,
  phase: Phase.PLAYING,
  handNumber: 1,
  heartsBroken: true,
  players: names.map((name, i) => ({ seat: seats[i], name, userId: name })),
  seats: seats.map((seat) => ({ seat, status: SeatStatus.PRESENT, ready: true, cardCount: 1, moves: 13 })),
  hand: [five],
};
export const myTurn = { turn: "last", action: Action.PLAY, choices: [five] };

/** The players, with bots in every seat but the viewer's. */
export const againstBots = table.players.map((player) =>
  player.seat === SOUTH ? player : { seat: player.seat, botLevel: BotLevel.EASY },
);

/** The seats, changed all alike and then one by one. */
export const seatsWith = (each: Partial<Record<Seat, SeatChange>>, all?: SeatChange) =>
  table.seats.map((old) => ({ ...old, ...all, ...each[old.seat] }));

export const snapshotOf = (changes?: Scene): Message => ({
  cursor: "first",
  content: { case: "snapshot", value: { ...table, ...changes } },
});

export const stateOf = (changes?: Scene): TableState => fromSnapshot(create(SnapshotSchema, { ...table, ...changes }));

export const inSeconds = (seconds: number) => timestampFromMs(Date.now() + seconds * 1000);

export const played = (seat: Seat, byBot = false, card = five): Kind => ({
  case: "cardPlayed",
  value: { seat, card, byBot },
});
