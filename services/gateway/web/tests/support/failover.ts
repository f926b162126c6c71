import { expect, type Page, test } from "@playwright/test";
import { type Move, namesOf, openTrick } from "./play";
import type { Server } from "./server";

/**
 * Wraps a way of moving so that, with two cards on the table, it kills the gateway that every player is using and
 * plays the third card at once.
 */
export function killingGateway(server: Server, players: Page[], move: Move): Move {
  const [used, spare] = server.gateways;
  if (!used || !spare) throw new Error("Killing a gateway needs two.");
  const streams = () => Promise.all([used, spare].map((gateway) => gateway.streams("WatchTable")));

  return async (page, turn) => {
    if (!used.port || (await openTrick(page).count()) !== 2) return move(page, turn);

    await test.step("a gateway dies mid-trick, and the other takes over its streams", async () => {
      const trick = await namesOf(openTrick(page));
      for (const other of players) await expect.poll(() => namesOf(openTrick(other))).toEqual(trick);
      await expect.poll(streams).toEqual([players.length, 0]);

      await used.stop("SIGKILL");
      await move(page, turn);
      await expect.poll(() => spare.streams("WatchTable")).toBe(players.length);
    });
  };
}
