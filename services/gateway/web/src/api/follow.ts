import type { CallOptions } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { needsNewToken } from "./clients";
import { isTransient, reasonOf, retryAfter } from "./refusal";
import { backOff, pause } from "./retry";
import { renew } from "./session";
import { probeSocket } from "./transport";
import { longestSilence, Watchdog } from "./watchdog";

// After one dead connection the browser may well pick another. Each try gets longer, for a network that is only slow.
const openingTime = 3000;

/** How many streams are trying to get their connection back. */
export const reconnecting = signal(0);

/**
 * Hands over a stream's messages, and reopens it whenever it breaks. Resolves when `receive` returns
 * "done" or `stop` fires, and rejects when the server refuses the stream.
 */
export async function follow<Message>(
  open: (options: CallOptions) => AsyncIterable<Message>,
  receive: (message: Message) => "done" | undefined,
  stop: AbortSignal,
  watchdog = new Watchdog(),
): Promise<void> {
  let failures = 0;
  let lost = false;
  const setLost = (now: boolean) => {
    reconnecting.value = reconnecting.peek() + Number(now) - Number(lost);
    lost = now;
  };
  try {
    while (!stop.aborted) {
      const attempt = new AbortController();
      const abort = () => attempt.abort();
      const giveUp = () => {
        setLost(true);
        abort();
        probeSocket();
      };
      watchdog.start(lost ? Math.min(longestSilence, openingTime * failures) : longestSilence, giveUp);
      stop.addEventListener("abort", abort);
      addEventListener("offline", giveUp);
      try {
        for await (const message of open({ signal: attempt.signal, timeoutMs: 0 })) {
          watchdog.start(longestSilence, giveUp);
          failures = 0;
          setLost(false);
          if (stop.aborted || receive(message) === "done") return;
        }
      } catch (error) {
        if (needsNewToken(error)) await renew().catch(() => {});
        else if (reasonOf(error) === "RATE_LIMITED") await pause((retryAfter(error) ?? 0) * 1000, stop);
        else if (!isTransient(error)) throw error;
      } finally {
        watchdog.stop();
        stop.removeEventListener("abort", abort);
        removeEventListener("offline", giveUp);
        abort();
      }
      if (stop.aborted) return;
      // A stream that the server ends once is a routine handover between replicas, and not worth a notice.
      if (failures > 0) setLost(true);
      await backOff(failures++, stop);
    }
  } finally {
    setLost(false);
  }
}
