/** Waits, but no longer once the network is back or the signal fires. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      removeEventListener("online", done);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, milliseconds);
    addEventListener("online", done);
    signal?.addEventListener("abort", done);
  });
}

/** Pauses longer after each failure, up to 5 s. */
export const backOff = (failures: number, signal?: AbortSignal): Promise<void> =>
  pause(Math.min(5000, 250 * 2 ** failures) * (0.5 + Math.random() / 2), signal);

/** Repeats a call for as long as `again` says so of its error. */
export async function retry<T>(
  call: () => Promise<T>,
  again: (error: unknown, failures: number) => boolean,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (!again(error, failures)) throw error;
      await backOff(failures);
    }
  }
}
