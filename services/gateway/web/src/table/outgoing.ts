import { signal } from "@preact/signals";
import { tables } from "../api/clients";
import { isTransient, reasonOf } from "../api/refusal";
import { retry } from "../api/retry";
import { type Card, toApi } from "../cards/card";
import { Action, Phase } from "../gen/corazones/table/v1/table_pb";
import { t } from "../i18n";
import { notify, report } from "../ui/notices";
import { type Decision, ownSeat, sharesDeals, type TableState } from "./state";
import { cutFor } from "./witness";

// A move that is sent into a dead connection must be sent again well before its clock runs out.
const moveTimeout = 4000;

type Question = Pick<Decision, "turn" | "action">;
type Answer = Question & { cards: Card[] };

interface Stream {
  tableId: string;
  /** The game as last heard of, which the picture may trail. Undefined once the stream is closed. */
  latest(): TableState | undefined;
  /** The stream should show something soon. */
  expectNews(): void;
}

/** The player's last answer, from the click until the stream shows what became of it. */
export class Outgoing {
  #sent = signal<Answer | undefined>(undefined);

  constructor(private readonly stream: Stream) {}

  /** What has been sent in answer to a prompt, if anything has. */
  answerTo(question?: Question): Answer | undefined {
    const sent = this.#sent.value;
    return question && sent?.turn === question.turn && sent.action === question.action ? sent : undefined;
  }

  send({ turn, action }: Question, cards: Card[]): void {
    this.#sent.value = { turn, action, cards };
    void this.#deliver(this.#sent.value);
  }

  /** Takes note of a message that led from one state to the next. */
  heard(before: TableState | undefined, after: TableState, asked?: Question): void {
    const botMoves = (state: TableState) => ownSeat(state)?.botMoves ?? 0;
    if (before && this.answerTo(before.prompt)?.cards.length && botMoves(after) > botMoves(before)) {
      notify(t().moveTooLate, true);
    }
    // A failover can lose a move that was acknowledged. The server then asks again, and a repeat is always safe.
    const sent = this.answerTo(asked);
    if (sent) void this.#deliver(sent);
  }

  /** Opens the prompt again. */
  withdraw(): void {
    this.#sent.value = undefined;
  }

  /** Keeps trying through an outage, for as long as the turn stays open. */
  async #deliver(answer: Answer): Promise<void> {
    const stillOpen = () => this.answerTo(this.stream.latest()?.prompt) === answer;
    try {
      await retry(
        async () => (stillOpen() ? this.#call(answer) : undefined),
        (error) => isTransient(error) && stillOpen(),
      );
    } catch (error) {
      const reason = reasonOf(error);
      // With these two the game has moved on, and only the stream can say how: by the clock, a pause or another tab.
      if (!stillOpen() || reason === "STALE_TURN") return;
      this.withdraw();
      if (reason !== "NOT_YOUR_TURN") report(error);
    }
  }

  #call({ turn, action, cards }: Answer): Promise<unknown> {
    const { tableId } = this.stream;
    const options = { timeoutMs: moveTimeout };
    this.stream.expectNews();
    if (action === Action.PASS) return tables.passCards({ tableId, turn, cards: cards.map(toApi) }, options);
    if (action === Action.PLAY) return tables.playCard({ tableId, turn, card: cards.map(toApi)[0] }, options);
    const state = this.stream.latest();
    const cut = state?.phase === Phase.READYING && !sharesDeals(state) ? cutFor(tableId) : undefined;
    return tables.ready({ tableId, cut }, options);
  }
}
