// The server speaks at least every 10 s, so this much silence is a dead connection that nobody closed.
export const longestSilence = 13_000;

/** Notices that a stream has gone quiet for longer than it should. */
export class Watchdog {
  #due = Infinity;
  #timer?: ReturnType<typeof setTimeout>;
  #onSilence?: () => void;

  /** Starts over: calls back unless it is started again, or stopped, within this time. */
  start(milliseconds: number, onSilence: () => void): void {
    this.stop();
    this.#onSilence = onSilence;
    this.expect(milliseconds);
  }

  /** Shortens the wait, for a caller who knows that the server has something to say by then. */
  expect(milliseconds: number): void {
    const due = Date.now() + milliseconds;
    if (!this.#onSilence || due >= this.#due) return;
    this.#due = due;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#onSilence, milliseconds);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#due = Infinity;
    this.#onSilence = undefined;
  }
}
