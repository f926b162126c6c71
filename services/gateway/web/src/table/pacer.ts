export interface Frame {
  /** How long the frame before this one deserves to be looked at, in milliseconds. */
  gap: number;
  /** The time by which this frame must be showing, however little that leaves the ones before it. */
  due: number;
  show(): void;
}

/** Shows frames in order at a pace that people can follow, and faster when one would otherwise be late. */
export class Pacer {
  #queue: Frame[] = [];
  #shownAt = -Infinity;
  #timer?: ReturnType<typeof setTimeout>;
  #heldAt?: number;

  push(frame: Frame): void {
    this.#queue.push(frame);
    this.#run();
  }

  /** Keeps the frame in view until `release`. */
  hold(): void {
    this.#heldAt ??= Date.now();
  }

  /** Shows the next frame now. The time on hold does not hurry those after it. */
  release(): void {
    if (this.#heldAt === undefined) return;
    const held = Date.now() - this.#heldAt;
    this.#heldAt = undefined;
    this.#queue = this.#queue.map((frame, i) => ({ ...frame, gap: i > 0 ? frame.gap : 0, due: frame.due + held }));
    this.#run();
  }

  /** Drops the frames that have not been shown, and any hold. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#queue = [];
    this.#heldAt = undefined;
  }

  #run(): void {
    clearTimeout(this.#timer);
    for (let frame = this.#queue[0]; frame && this.#heldAt === undefined; frame = this.#queue[0]) {
      const wait = this.#shownAt + frame.gap * this.#haste() - Date.now();
      if (frame.gap > 0 && wait > 0) {
        this.#timer = setTimeout(() => this.#run(), Math.min(wait, frame.gap));
        return;
      }
      this.#queue.shift();
      this.#shownAt = Date.now();
      frame.show();
    }
  }

  /** The share of their gaps that the queued frames can have, so that each is on time. */
  #haste(): number {
    let share = 1;
    let total = 0;
    for (const { gap, due } of this.#queue) {
      total += gap;
      if (total > 0) share = Math.min(share, Math.max(0, due - this.#shownAt) / total);
    }
    return share;
  }
}
