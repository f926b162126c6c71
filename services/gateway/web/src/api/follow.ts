import type { CallOptions } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { needsNewToken } from "./clients";
import { isTransient, reasonOf, retryAfter } from "./refusal";
import { backOff, pause } from "./retry";
import { renew } from "./session";

// The server speaks at least every 10 s, so this much silence is a dead connection that nobody closed.
const silence = 25_000;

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
): Promise<void> {
  let failures = 0;
  const setFailures = (count: number) => {
    // One failure is a routine handover between replicas, and not worth a notice.
    reconnecting.value = reconnecting.peek() + Number(count > 1) - Number(failures > 1);
    failures = count;
  };
  try {
    while (!stop.aborted) {
      const attempt = new AbortController();
      const abort = () => attempt.abort();
      let watchdog = setTimeout(abort, silence);
      stop.addEventListener("abort", abort);
      addEventListener("offline", abort);
      try {
        for await (const message of open({ signal: attempt.signal, timeoutMs: 0 })) {
          clearTimeout(watchdog);
          watchdog = setTimeout(abort, silence);
          setFailures(0);
          if (stop.aborted || receive(message) === "done") return;
        }
      } catch (error) {
        if (needsNewToken(error)) await renew().catch(() => {});
        else if (reasonOf(error) === "RATE_LIMITED") await pause((retryAfter(error) ?? 0) * 1000, stop);
        else if (!isTransient(error)) throw error;
      } finally {
        clearTimeout(watchdog);
        stop.removeEventListener("abort", abort);
        removeEventListener("offline", abort);
        abort();
      }
      if (stop.aborted) return;
      setFailures(failures + 1);
      await backOff(failures - 1, stop);
    }
  } finally {
    setFailures(0);
  }
}
