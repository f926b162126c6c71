import { ratings } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { retry } from "../api/retry";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { type Loading, useLoad } from "../ui/load";

/** The record of a game that may have ended only a moment ago, and is then still on its way to the store. */
export function useRecord(tableId: string): Loading<Game | undefined> {
  return useLoad(async (signal) => {
    const notYet = (error: unknown, failures: number) => reasonOf(error) === "NO_SUCH_GAME" && failures < 12;
    return (await retry(() => ratings.getGame({ tableId }, { signal }), notYet)).game;
  }, tableId);
}
