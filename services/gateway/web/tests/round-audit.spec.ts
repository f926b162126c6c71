import "./support/events";
import { create } from "@bufbuild/protobuf";
import { sha256 } from "@noble/hashes/sha2";
import { hexToBytes } from "@noble/hashes/utils";
import { expect, test } from "@playwright/test";
import { RoundSchema } from "../src/gen/corazones/tournament/v1/tournament_pb";
import { verdictOf } from "../src/records/audit";
import { auditRound, roundSeed } from "../src/tournaments/audit";
import { entryNoteOf, noteEntry } from "../src/tournaments/entry-notes";

const secretOf = (round: number) => new Uint8Array(32).fill(round);
const commitments = [1, 2].map((round) => sha256(secretOf(round)));

function round(number: number, cuts: Uint8Array[], secret = secretOf(number)) {
  const seed = hexToBytes(roundSeed(secret, cuts));
  return create(RoundSchema, { number, cuts, secret, seed, commitment: sha256(secret) });
}

test("a round's seed agrees with the published vector", () => {
  const secret = Uint8Array.from({ length: 32 }, (_, i) => i);
  const cuts = ["ana", "", "\x00\x01"].map((cut) => new TextEncoder().encode(cut));
  expect(roundSeed(secret, cuts)).toBe("fb85729ff265ffe9669a883beb0389cb98fdd2b0753f725858773c75a3ca833b");
});

test("a round is fair only by the commitments that were seen first, and with the cut that was sent", () => {
  const cut = noteEntry({ id: "cup", round: 0, commitments }, "ana");
  const swapped = secretOf(9);
  expect(noteEntry({ id: "cup", round: 0, commitments: [sha256(swapped)] }, "ana")).toEqual(cut);
  const note = entryNoteOf("cup", "ana");
  const honest = round(1, [cut, Uint8Array.of(1)]);

  expect(verdictOf(auditRound(honest, note, honest.seed))).toBe("fair");
  expect(verdictOf(auditRound(honest, entryNoteOf("cup", "bea")))).toBe("consistent");
  expect(verdictOf(auditRound(round(1, []), note))).toBe("cutUnused");
  expect(auditRound(round(1, [cut], swapped), note)).toMatchObject({ secret: true, commitment: false });
  expect(auditRound({ ...honest, secret: swapped })).toMatchObject({ secret: false });
  expect(auditRound({ ...honest, cuts: [cut] }, note)).toMatchObject({ seed: false });
  expect(auditRound(honest, note, swapped)).toMatchObject({ game: false });
});

test("a late entrant's cut is looked for only in the rounds after they joined", () => {
  const cut = noteEntry({ id: "late", round: 1, commitments }, "ana");
  const note = entryNoteOf("late", "ana");
  expect(verdictOf(auditRound(round(1, []), note))).toBe("consistent");
  expect(verdictOf(auditRound(round(2, [cut]), note))).toBe("fair");
});
