// How many reports await a moderator, for the header.
import { effect, signal, untracked } from "@preact/signals";
import { reasonOf } from "../api/refusal";
import { visible } from "../device";
import { amModerator, fetchOwnAccount } from "./standing";

const recountEvery = 30_000;
const counted = 9;

/** Such as "3" or "9+", and empty if there are none. */
export const openReports = signal("");

/** Rises with each act of this moderator's, after which whatever they see is read again. */
export const actsDone = signal(0);

async function count(signal: AbortSignal): Promise<void> {
  try {
    const { moderation } = await import("./client");
    const { reports, nextPageToken } = await moderation.listReports({ pageSize: counted }, { signal });
    openReports.value = `${reports.length || ""}${nextPageToken && "+"}`;
  } catch (error) {
    // They have been dismissed. After any other failure the next count will do.
    if (reasonOf(error) === "NOT_MODERATOR") await fetchOwnAccount(signal).catch(() => {});
  }
}

export function followOpenReports(): void {
  effect(() => {
    if (!amModerator.value || !visible.value) return;
    void actsDone.value;
    const stop = new AbortController();
    const timer = setInterval(() => count(stop.signal), recountEvery);
    void untracked(() => count(stop.signal));
    return () => {
      clearInterval(timer);
      stop.abort();
    };
  });
}
