import { create, toJsonString } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import { ratings } from "../api/clients";
import { follow } from "../api/follow";
import { type ExportGamesResponse, GetGameResponseSchema } from "../gen/corazones/rating/v1/rating_pb";

export type Format = "jsonl" | "csv";

/** Reads all of the player's games as the parts of a file, going on from the cursor whenever the stream breaks. */
export async function exportGames(format: Format, progress: (games: number) => void, stop: AbortSignal) {
  const csv = format === "csv";
  const parts: string[] = [];
  let cursor = "";
  let lines = 0;

  async function* open(options: CallOptions) {
    yield* ratings.exportGames({ csv, cursor }, options);
    // Otherwise `follow` would take the stream's end for a break.
    yield undefined;
  }

  function receive(message?: ExportGamesResponse) {
    if (!message) return "done";
    const { content } = message;
    const text =
      content.case === "game"
        ? `${toJsonString(GetGameResponseSchema, create(GetGameResponseSchema, { game: content.value }))}\n`
        : (content.value ?? "");
    parts.push(text);
    cursor = message.cursor || cursor;
    lines += text.split("\n").length - 1;
    // A CSV file's first line is its heading.
    progress(csv ? Math.max(0, lines - 1) : lines);
    return undefined;
  }

  await follow(open, receive, stop);
  return parts;
}
