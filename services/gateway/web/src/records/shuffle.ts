// The fair deal, recomputed. The hashes come from a library because pages served over plain http have no crypto.subtle.
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { type Card, deck, sorted } from "../cards/card";

export const commitmentOf = (seed: Uint8Array): string => bytesToHex(sha256(seed));

/** The four hands of a deal, north first. Hands count from 1. */
export function deal(seed: Uint8Array, cuts: readonly Uint8Array[], handNumber: number): Card[][] {
  const key = hmac(sha256, seed, Uint8Array.from(cuts.flatMap((cut) => [cut.length, ...cut])));
  const order = deck
    .map((card) => {
      const message = new Uint8Array([0, 0, 0, 0, card]);
      new DataView(message.buffer).setUint32(0, handNumber);
      return { card, hash: bytesToHex(hmac(sha256, key, message)) };
    })
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ card }) => card);
  return [0, 13, 26, 39].map((start) => sorted(order.slice(start, start + 13)));
}
