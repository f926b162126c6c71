import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { signal } from "@preact/signals";
import { tables } from "../api/clients";
import { follow } from "../api/follow";
import { Watchdog } from "../api/watchdog";
import { type Card, cardOf } from "../cards/card";
import { visible } from "../device";
import type { Clock, Event, WatchTableResponse } from "../gen/corazones/table/v1/table_pb";
import { settings } from "../settings";
import { apply } from "./events";
import { Outgoing } from "./outgoing";
import { answerTime, newsWithin } from "./overdue";
import { clockShare, gapBefore, holdOfTrick, maxLag, speeds } from "./pace";
import { Pacer } from "./pacer";
import { type Decision, fromSnapshot, type TableState } from "./state";
import { noteCommitment, noteHand } from "./witness";

/** One table's stream, turned into states at a pace that people can follow, and the way to answer its prompts. */
export class Feed {
  /** What to draw. Undefined until the game starts. */
  readonly state = signal<TableState | undefined>(undefined);
  /** Why the server will not show this table. */
  readonly refusal = signal<unknown>(undefined);

  #held = signal(false);
  #latest?: TableState;
  #cursor = "";
  #clockSkew = 0;
  #outgoing: Outgoing;
  #pacer = new Pacer();
  #watchdog = new Watchdog();
  #stop = new AbortController();

  constructor(
    readonly tableId: string,
    code: string,
    private readonly onShown: (event: Event, state: TableState, before: TableState) => void,
  ) {
    this.#outgoing = new Outgoing({
      tableId,
      latest: () => (this.#stop.signal.aborted ? undefined : this.#latest),
      expectNews: () => this.#watchdog.expect(answerTime),
    });
    follow(
      (options) => tables.watchTable({ tableId, code, cursor: this.#cursor }, options),
      (message) => this.#receive(message),
      this.#stop.signal,
      this.#watchdog,
    ).catch((error) => {
      this.refusal.value = error;
    });
  }

  close(): void {
    this.#stop.abort();
    this.#pacer.clear();
  }

  /** The decision that the viewer has yet to answer. */
  get prompt(): Decision | undefined {
    const prompt = this.state.value?.prompt;
    return this.#held.value || this.#outgoing.answerTo(prompt) ? undefined : prompt;
  }

  /** Keeps back the viewer's prompt, or without one stops the picture, while they read. No clock stops for it. */
  setHeld(held: boolean): void {
    this.#held.value = held;
    if (!held) this.#pacer.release();
    else if (!this.state.peek()?.prompt) this.#pacer.hold();
  }

  /** The cards of an answer that the stream has yet to confirm. */
  get unconfirmed(): Card[] {
    return this.#outgoing.answerTo(this.state.value?.prompt)?.cards ?? [];
  }

  /** Answers the open prompt. If the server refuses, the prompt opens again. */
  answer(cards: Card[] = []): void {
    if (this.prompt) this.#outgoing.send(this.prompt, cards);
  }

  async setPaused(paused: boolean): Promise<void> {
    if (paused !== !!this.#latest?.pause) this.#watchdog.expect(answerTime);
    await tables[paused ? "pause" : "resume"]({ tableId: this.tableId });
  }

  #receive({ cursor, content, prompt }: WatchTableResponse): "done" | undefined {
    this.#cursor = cursor || this.#cursor;
    if (content.case !== "update" && content.value?.serverTime) {
      this.#clockSkew = timestampMs(content.value.serverTime) - Date.now();
    }
    const before = this.#latest;
    let state = before;
    if (content.case === "snapshot") {
      const { seat, commitment, occasion } = content.value;
      noteCommitment(this.tableId, seat, commitment, occasion?.tournamentId || undefined);
      this.#pacer.clear();
      state = this.#withClock(fromSnapshot(content.value), content.value.clock);
    } else if (state && content.case === "update") {
      for (const event of content.value.events) state = this.#step(state, event);
      state = this.#withClock(state, content.value.clock);
    }
    if (!state) return undefined;

    // Whoever has paused is waiting to see the game stop.
    let lag = state.pause ? 0 : maxLag;
    if (prompt) {
      state = { ...state, prompt: { turn: prompt.turn, action: prompt.action, choices: prompt.choices.map(cardOf) } };
      lag = Math.min(lag, ((this.#local(prompt.deadline) ?? Infinity) - Date.now()) * clockShare);
    }
    if (state !== this.#latest) this.#queue(state, 0, lag);
    // The same turn comes again after a pause, and a move that the pause overtook is not to be made unasked then.
    if (state.pause) this.#outgoing.withdraw();
    this.#outgoing.heard(before, state, prompt);
    // A heartbeat shows that the connection is good, and that a bot is only slow.
    if (content.case !== "heartbeat" || state.deadline) this.#watchdog.expect(newsWithin(state, Date.now()));
    return state.result ? "done" : undefined;
  }

  #step(before: TableState, event: Event): TableState {
    const speed = speeds[settings.peek().speed];
    const state = apply(before, event);
    if (event.kind.case === "handDealt") noteHand(this.tableId, state.handNumber, state.hand);
    this.#queue(state, gapBefore(event, before, speed), maxLag, () => this.onShown(event, state, before));
    if (event.kind.case !== "trickTaken") return state;
    const swept: TableState = { ...state, clearing: "swept" };
    this.#queue(swept, holdOfTrick(state, speed), maxLag);
    return swept;
  }

  #queue(state: TableState, gap: number, lag: number, onShown?: () => void): void {
    this.#latest = state;
    // A hidden tab has no audience, and its timers are throttled.
    const watched = visible.peek();
    this.#pacer.push({
      gap: watched ? gap : 0,
      due: watched ? Date.now() + lag : 0,
      show: () => {
        this.state.value = state;
        onShown?.();
      },
    });
  }

  #withClock(state: TableState, clock?: Clock): TableState {
    return {
      ...state,
      waitingFor: clock?.seats ?? [],
      deadline: this.#local(clock?.deadline),
      abandonAt: state.untimed ? undefined : this.#local(clock?.abandonTime),
      pause: clock?.pause && { seat: clock.pause.seat, until: this.#local(clock.pause.endTime) ?? 0 },
    };
  }

  #local(time?: Timestamp): number | undefined {
    return time && timestampMs(time) - this.#clockSkew;
  }
}
