import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { hexToBytes } from "@noble/hashes/utils";
import { toApi } from "../../src/cards/card";
import { BotLevel, EndReason, PassDirection, Seat } from "../../src/gen/corazones/game/v1/game_pb";
import { type Game, GameSchema } from "../../src/gen/corazones/rating/v1/rating_pb";
import { commitmentOf, deal } from "../../src/records/shuffle";

const seats = [Seat.NORTH, Seat.EAST, Seat.SOUTH, Seat.WEST];
const seed = new Uint8Array(32).fill(7);
const cuts = seats.map((seat) => new Uint8Array(32).fill(seat));

export const person = (seat: Seat, name: string) => ({ seat, name, userId: `id-${name}` });
export const expert = (seat: Seat) => ({ seat, name: "Expert bot", botLevel: BotLevel.EXPERT });

export const standings = (...forfeits: Seat[]) =>
  seats.map((seat) => ({
    seat,
    total: seat * 20 - 30,
    forfeited: forfeits.includes(seat),
    place: forfeits.includes(seat) ? 4 : seat,
  }));

/** Each seat's rating moves by so much, north first. */
export const changes = (...by: number[]) =>
  by.map((points, i) => ({ seat: seats[i], before: { value: 1500 }, after: { value: 1500 + points } }));

/** A hand whose cards come from the game's deal, though they follow no rule. */
export function hand(handNumber: number, moonShooter = Seat.UNSPECIFIED) {
  const dealt = deal(seed, cuts, handNumber);
  const plays = Array.from({ length: 52 }, (_, i) => ({
    seat: seats[i % 4],
    card: toApi(dealt[i % 4]?.[i >> 2] ?? 0),
  }));
  const scores = seats.map((seat) => ({ seat, points: seat === moonShooter ? 0 : 26, total: 26 * handNumber }));
  return { handNumber, passDirection: PassDirection.HOLD, plays, scores, moonShooter };
}

/** A finished, unrated game of Ana, Bea, Cid and Dan, but for what is given. */
export const recorded = (fields: Exclude<MessageInitShape<typeof GameSchema>, Game> = {}): Game =>
  create(GameSchema, {
    tableId: "game",
    players: ["Ana", "Bea", "Cid", "Dan"].map((name, i) => person(Seat.NORTH + i, name)),
    standings: standings(),
    reason: EndReason.FINISHED,
    seed,
    cuts,
    commitment: hexToBytes(commitmentOf(seed)),
    hands: [hand(1)],
    endTime: { seconds: 1_800_000_000n },
    ...fields,
  });
