// What this browser saw of each game while it ran. The deal check holds the server to it afterwards.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils";
import type { Card } from "../cards/card";
import type { Seat } from "../gen/corazones/game/v1/game_pb";
import { load, save } from "../storage";

const key = "corazones.witness.v1";
const gamesKept = 200;

export interface Witness {
  tableId: string;
  seat: Seat;
  /** In hex, as is the cut. */
  commitment: string;
  cut?: string;
  tournamentId?: string;
  /** The viewer's cards as dealt, by hand number. */
  hands: Record<number, Card[]>;
}

const all = () => load<Witness[]>(key) ?? [];

export const witnessOf = (tableId: string): Witness | undefined => all().find((seen) => seen.tableId === tableId);

function keep(witness: Witness): void {
  save(key, [witness, ...all().filter((seen) => seen.tableId !== witness.tableId)].slice(0, gamesKept));
}

/**
 * Only the first commitment counts: a server that shows another later is what the check is for. The seat can
 * change, when a spectator is given one or another user logs in, and the old seat's cut and cards then go.
 */
export function noteCommitment(tableId: string, seat: Seat, commitment: Uint8Array, tournamentId?: string): void {
  const witness = witnessOf(tableId);
  if (witness && (!seat || seat === witness.seat)) return;
  keep({ tableId, seat, tournamentId, commitment: witness?.commitment ?? bytesToHex(commitment), hands: {} });
}

export function noteHand(tableId: string, handNumber: number, cards: Card[]): void {
  const witness = witnessOf(tableId);
  if (witness && cards.length > 0) keep({ ...witness, hands: { [handNumber]: cards, ...witness.hands } });
}

/** The game's random cut, drawn once, so that a retry and a second tab send the same. */
export function cutFor(tableId: string): Uint8Array {
  const witness = witnessOf(tableId);
  if (witness?.cut) return hexToBytes(witness.cut);
  const cut = crypto.getRandomValues(new Uint8Array(32));
  if (witness) keep({ ...witness, cut: bytesToHex(cut) });
  return cut;
}
