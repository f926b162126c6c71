import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { signal } from "@preact/signals";
import { tables } from "../api/clients";
import { follow } from "../api/follow";
import { isTransient } from "../api/refusal";
import { retry } from "../api/retry";
import { type Card, cardOf, toApi } from "../cards/card";
import { visible } from "../device";
import { Action, type Clock, type Event, Phase, type WatchTableResponse } from "../gen/corazones/table/v1/table_pb";
import { settings } from "../settings";
import { report } from "../ui/notices";
import { clockShare, gapBefore, maxLag, speeds, trickHold } from "./pace";
import { Pacer } from "./pacer";
import { apply, type Decision, fromSnapshot, type TableState } from "./state";
import { cutFor, noteCommitment, noteHand } from "./witness";

// A move that is sent into a dead connection must be sent again well before its clock runs out.
const moveTimeout = 4000;

type Question = Pick<Decision, "turn" | "action">;
type Answer = Question & { cards: Card[] };

const answers = (answer: Answer | undefined, question?: Question): answer is Answer =>
  !!question && answer?.turn === question.turn && answer.action === question.action;

/** One table's stream, turned into states at a pace that people can follow, and the way to answer its prompts. */
export class Feed {
  /** What to draw. Undefined until the game starts. */
  readonly state = signal<TableState | undefined>(undefined);
  /** Why the server will not show this table. */
  readonly refusal = signal<unknown>(undefined);

  #sent = signal<Answer | undefined>(undefined);
  #latest?: TableState;
  #cursor = "";
  #clockSkew = 0;
  #pacer = new Pacer();
  #stop = new AbortController();

  constructor(
    readonly tableId: string,
    code: string,
    private readonly onShown: (event: Event, state: TableState) => void,
  ) {
    follow(
      (options) => tables.watchTable({ tableId, code, cursor: this.#cursor }, options),
      (message) => this.#receive(message),
      this.#stop.signal,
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
    return answers(this.#sent.value, prompt) ? undefined : prompt;
  }

  /** The cards of an answer that the stream has yet to confirm. */
  get unconfirmed(): Card[] {
    const sent = this.#sent.value;
    return answers(sent, this.state.value?.prompt) ? sent.cards : [];
  }

  /** Answers the open prompt. If the server refuses, the prompt opens again. */
  answer(cards: Card[] = []): void {
    if (!this.prompt) return;
    const { turn, action } = this.prompt;
    this.#sent.value = { turn, action, cards };
    void this.#deliver(this.#sent.value);
  }

  /** Keeps trying through an outage, for as long as the turn stays open. */
  async #deliver(answer: Answer): Promise<void> {
    const stillOpen = () =>
      !this.#stop.signal.aborted && this.#sent.peek() === answer && answers(answer, this.#latest?.prompt);
    try {
      await retry(
        () => this.#send(answer),
        (error) => isTransient(error) && stillOpen(),
      );
    } catch (error) {
      if (!stillOpen()) return;
      this.#sent.value = undefined;
      report(error);
    }
  }

  #send({ turn, action, cards }: Answer): Promise<unknown> {
    const { tableId } = this;
    const options = { timeoutMs: moveTimeout };
    if (action === Action.PASS) return tables.passCards({ tableId, turn, cards: cards.map(toApi) }, options);
    if (action === Action.PLAY) return tables.playCard({ tableId, turn, card: cards.map(toApi)[0] }, options);
    return tables.ready(
      { tableId, cut: this.#latest?.phase === Phase.READYING ? cutFor(tableId) : undefined },
      options,
    );
  }

  #receive({ cursor, content, prompt }: WatchTableResponse): "done" | undefined {
    this.#cursor = cursor || this.#cursor;
    if (content.case !== "update" && content.value?.serverTime) {
      this.#clockSkew = timestampMs(content.value.serverTime) - Date.now();
    }
    let state = this.#latest;
    if (content.case === "snapshot") {
      noteCommitment(this.tableId, content.value.seat, content.value.commitment);
      this.#pacer.clear();
      state = { ...fromSnapshot(content.value), ...this.#clock(content.value.clock) };
    } else if (state && content.case === "update") {
      for (const event of content.value.events) state = this.#step(state, event);
      state = { ...state, ...this.#clock(content.value.clock) };
    }
    if (!state) return undefined;

    let lag = maxLag;
    if (prompt) {
      state = { ...state, prompt: { turn: prompt.turn, action: prompt.action, choices: prompt.choices.map(cardOf) } };
      lag = Math.min(lag, ((this.#local(prompt.deadline) ?? Infinity) - Date.now()) * clockShare);
    }
    if (state !== this.#latest) this.#queue(state, 0, lag);
    // A failover can lose a move that was acknowledged. The server then asks again, and a repeat is always safe.
    const sent = this.#sent.peek();
    if (answers(sent, prompt)) void this.#deliver(sent);
    return state.result ? "done" : undefined;
  }

  #step(before: TableState, event: Event): TableState {
    let state = apply(before, event);
    if (event.kind.case === "handDealt") noteHand(this.tableId, state.handNumber, state.hand);
    this.#queue(state, gapBefore(event, before), maxLag, event);
    if (event.kind.case === "trickTaken") {
      state = { ...state, clearing: "swept" };
      this.#queue(state, trickHold, maxLag);
    }
    return state;
  }

  #queue(state: TableState, gap: number, lag: number, event?: Event): void {
    this.#latest = state;
    // A hidden tab has no audience, and its timers are throttled.
    const watched = visible.peek();
    this.#pacer.push({
      gap: watched ? gap * speeds[settings.peek().speed] : 0,
      due: watched ? Date.now() + lag : 0,
      show: () => {
        this.state.value = state;
        if (event) this.onShown(event, state);
      },
    });
  }

  #clock(clock?: Clock): Partial<TableState> {
    return {
      waitingFor: clock?.seats ?? [],
      deadline: this.#local(clock?.deadline),
      abandonAt: this.#local(clock?.abandonTime),
    };
  }

  #local(time?: Timestamp): number | undefined {
    return time && timestampMs(time) - this.#clockSkew;
  }
}
