import { Code, ConnectError } from "@connectrpc/connect";
import { follow } from "../api/follow";
import { retryAfter } from "../api/refusal";
import { pause } from "../api/retry";
import { knownCode } from "../api/server";
import { type Card, toApi } from "../cards/card";
import type { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Decision, Review } from "../gen/corazones/rating/v1/review_pb";
import { records } from "../records/client";
import type { Turn } from "./address";

/** The share of the work that is done, or that the server has no room for it yet. */
export type Progress = number | "busy";

/** Waits for a seat's review, through a busy server and broken streams. It has none only if it was stopped. */
export async function fetchReview(
  tableId: string,
  seat: Seat,
  onProgress: (progress: Progress) => void,
  stop: AbortSignal,
): Promise<Review | undefined> {
  let review: Review | undefined;
  const watch = () =>
    follow(
      (options) => records().watchReview({ tableId, seat, registrationCode: knownCode.value }, options),
      (message) => {
        review = message.review;
        onProgress(review ? 1 : message.progress);
        return review && "done";
      },
      stop,
    );
  await whenThereIsRoom(watch, () => onProgress("busy"), stop);
  return review;
}

export async function tryMove(
  move: Turn & { tableId: string; seat: Seat; cards: Card[] },
  onBusy: () => void,
  signal: AbortSignal,
): Promise<Decision | undefined> {
  const request = { ...move, cards: move.cards.map(toApi), registrationCode: knownCode.value };
  return (await whenThereIsRoom(() => records().tryMove(request, { signal }), onBusy, signal)).decision;
}

/** Repeats a call whenever a busy server says to. */
async function whenThereIsRoom<T>(call: () => Promise<T>, onBusy: () => void, stop: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      const seconds = ConnectError.from(error).code === Code.ResourceExhausted && retryAfter(error);
      if (!seconds || stop.aborted) throw error;
      onBusy();
      await pause(seconds * 1000, stop);
    }
  }
}
