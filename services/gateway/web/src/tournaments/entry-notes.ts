// What this browser saw and sent when it joined a duplicate tournament. The check of a round holds the server to it.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils";
import { load, save } from "../storage";

const key = "corazones.entries.v1";
const entriesKept = 50;

export interface EntryNote {
  tournamentId: string;
  userId: string;
  /** In hex, as is the cut. First round first. */
  commitments: string[];
  cut: string;
  /** The first round that had not started when the cut was taken. */
  fromRound: number;
}

interface Seen {
  id: string;
  round: number;
  commitments: Uint8Array[];
}

const all = () => load<EntryNote[]>(key) ?? [];

export const entryNoteOf = (tournamentId: string, userId: string): EntryNote | undefined =>
  all().find((note) => note.tournamentId === tournamentId && note.userId === userId);

/** Notes a tournament as it stands, and returns the cut to join it with. The first commitments and the first cut stay. */
export function noteEntry({ id, round, commitments }: Seen, userId: string): Uint8Array {
  const note = {
    tournamentId: id,
    userId,
    commitments: commitments.map(bytesToHex),
    cut: bytesToHex(crypto.getRandomValues(new Uint8Array(32))),
    ...entryNoteOf(id, userId),
    fromRound: round + 1,
  };
  const others = all().filter((other) => other.tournamentId !== id || other.userId !== userId);
  save(key, [note, ...others].slice(0, entriesKept));
  return hexToBytes(note.cut);
}
