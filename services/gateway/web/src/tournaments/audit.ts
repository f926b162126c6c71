import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils";
import type { Round } from "../gen/corazones/tournament/v1/tournament_pb";
import { commitmentOf } from "../records/shuffle";
import type { EntryNote } from "./entry-notes";

/** Whether each claim holds. It is undefined where there is nothing to hold the server to. */
export type RoundFindings = Record<"secret" | "seed" | "game" | "commitment" | "cut", boolean | undefined>;

/** The seed of a duplicate round, in hex. The order of the cuts does not matter, and an empty one changes nothing. */
export function roundSeed(secret: Uint8Array, cuts: readonly Uint8Array[]): string {
  const mac = hmac.create(sha256, secret);
  for (const cut of cuts.map(bytesToHex).filter(Boolean).sort().map(hexToBytes)) {
    mac.update(Uint8Array.of(cut.length, ...cut));
  }
  return bytesToHex(mac.digest());
}

/** Checks a round that is over against its own secret, what this browser noted on joining, and one game's seed. */
export function auditRound(round: Round, note?: EntryNote, gameSeed?: Uint8Array): RoundFindings {
  const commitment = commitmentOf(round.secret);
  const seed = bytesToHex(round.seed);
  return {
    secret: commitment === bytesToHex(round.commitment),
    seed: roundSeed(round.secret, round.cuts) === seed,
    game: gameSeed && bytesToHex(gameSeed) === seed,
    commitment: note && commitment === note.commitments[round.number - 1],
    cut: note && round.number >= note.fromRound ? round.cuts.map(bytesToHex).includes(note.cut) : undefined,
  };
}
