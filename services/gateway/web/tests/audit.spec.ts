import "./support/english";
import { expect, test } from "@playwright/test";
import { Seat } from "../src/gen/corazones/game/v1/game_pb";
import type { Game } from "../src/gen/corazones/rating/v1/rating_pb";
import { audit, verdictOf } from "../src/records/audit";
import { deal } from "../src/records/shuffle";
import { cutFor, noteCommitment, noteHand, witnessOf } from "../src/table/witness";
import { recorded } from "./support/records";

const verdict = (game: Game) => verdictOf(audit(game, witnessOf(game.tableId)));
const dealtTo = (seat: Seat, game: Game, number = 1) => deal(game.seed, game.cuts, number)[seat - Seat.NORTH] ?? [];

/** A game at which this browser sat east and sent a cut. */
function played(tableId: string, { cutUsed }: { cutUsed: boolean }): Game {
  const game = recorded({ tableId, hands: [] });
  noteCommitment(tableId, Seat.EAST, game.commitment);
  const cut = cutFor(tableId);
  if (cutUsed) game.cuts = game.cuts.map((other, i) => (i === 1 ? cut : other));
  noteHand(tableId, 1, dealtTo(Seat.EAST, game));
  return game;
}

test("a deal is proved only by this browser's own cut, and another device's raises no alarm", () => {
  expect(verdict(played("one device", { cutUsed: true }))).toBe("fair");
  expect(verdict(played("two devices", { cutUsed: false }))).toBe("cutUnused");
  expect(verdict(recorded({ tableId: "never seen" }))).toBe("consistent");
});

test("an unused cut excuses neither other cards nor another commitment", () => {
  const game = played("other cards", { cutUsed: false });
  noteHand(game.tableId, 2, dealtTo(Seat.WEST, game, 2));
  expect(verdict(game)).toBe("false");

  const later = recorded({ tableId: "other commitment" });
  noteCommitment(later.tableId, Seat.UNSPECIFIED, new Uint8Array(32));
  noteCommitment(later.tableId, Seat.EAST, later.commitment);
  expect(verdict(later)).toBe("false");
});

test("a latecomer, who watched first and made no cut, is held to the hands of their seat", () => {
  const game = recorded({ tableId: "late" });
  noteCommitment("late", Seat.UNSPECIFIED, game.commitment);
  noteCommitment("late", Seat.WEST, game.commitment);
  noteHand("late", 3, dealtTo(Seat.WEST, game, 3));
  noteCommitment("late", Seat.UNSPECIFIED, game.commitment);
  expect(audit(game, witnessOf("late"))).toMatchObject({ cut: undefined, hands: true });
  expect(verdict(game)).toBe("consistent");
});

test("two players who take turns in one browser raise no alarm", () => {
  const game = played("shared", { cutUsed: true });
  noteCommitment("shared", Seat.SOUTH, game.commitment);
  noteHand("shared", 2, dealtTo(Seat.SOUTH, game, 2));
  expect(verdict(game)).toBe("consistent");
});
