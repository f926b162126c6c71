import { test } from "@playwright/test";

const type = "no socket";

/**
 * The test's pages get no WebSocket, and so make each call as a request that the test can hold or answer.
 * It goes before the first visit.
 */
export function withoutSocket(): void {
  test.info().annotations.push({ type });
}

export const isWithoutSocket = (): boolean => test.info().annotations.some((each) => each.type === type);

/** For a helper that would otherwise catch nothing, and say nothing of that. */
export function needsRequests(): void {
  if (!isWithoutSocket()) throw new Error("Begin this test with withoutSocket().");
}
