import { bytesToHex } from "@noble/hashes/utils";
import { type Card, cardOf } from "../cards/card";
import { type HandRecord, Seat } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import type { Witness } from "../table/witness";
import { momentsOf } from "./moments";
import { commitmentOf, deal } from "./shuffle";

/** Whether each claim holds. It is undefined where this browser saw nothing to hold the server to. */
export type Findings = Record<"seed" | "deals" | "commitment" | "cut" | "hands", boolean | undefined>;

/** Checks a recorded game against its own seed, and against what this browser saw while it ran. */
export function audit(game: Game, witness?: Witness): Findings {
  const commitment = commitmentOf(game.seed);
  const at = (witness?.seat ?? 0) - Seat.NORTH;
  const seen = Object.entries(witness?.hands ?? {});
  return {
    seed: commitment === bytesToHex(game.commitment),
    deals: game.hands.every((record, i) => record.handNumber === i + 1 && followsFromDeal(game, record)),
    commitment: witness && commitment === witness.commitment,
    cut: witness?.cut ? bytesToHex(game.cuts[at] ?? new Uint8Array()) === witness.cut : undefined,
    hands:
      seen.length > 0
        ? seen.every(([number, cards]) => deal(game.seed, game.cuts, Number(number))[at]?.join() === cards.join())
        : undefined,
  };
}

export type Verdict = "fair" | "consistent" | "cutUnused" | "false";

/**
 * A cut that was not used proves nothing either way: another device may have got ready first, and the server
 * takes only the first cut. But without it the deal is never called fair.
 */
export function verdictOf({ cut, ...others }: Record<string, boolean | undefined>): Verdict {
  if (Object.values(others).includes(false)) return "false";
  if (cut === undefined) return "consistent";
  return cut ? "fair" : "cutUnused";
}

/** Every card that was passed or played came from the hand that the shuffle put it in. */
function followsFromDeal(game: Game, record: HandRecord): boolean {
  const moments = momentsOf(game, record);
  const held = (step: number, seat: Seat, card: Card) => moments[step]?.hands[seat - Seat.NORTH]?.includes(card);
  return (
    record.passes.every(({ seat, cards }) => cards.every((card) => held(0, seat, cardOf(card)))) &&
    moments.every(({ trick }, step) => trick.slice(-1).every(({ seat, card }) => held(step - 1, seat, card)))
  );
}
