import { expect, type Page } from "@playwright/test";
import { follow, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { host } from "./support/lobby";
import { withoutSocket } from "./support/no-socket";
import { legal, startUnhurried } from "./support/play";
import { holdCalls } from "./support/unary";

const oldGame = (page: Page) => page.locator(".old-game");

/** Waits for a game's first decision, goes back to the lobby, and returns the game's address. */
async function lookAtGame(page: Page): Promise<string> {
  await expect(legal(page)).toHaveCount(13);
  const address = page.url();
  await follow(page, "Play");
  return address;
}

test("a game against bots has no clock, waits while its player sits elsewhere, and is kept or left", async ({
  player,
}) => {
  const page = await player("Ana");
  await press(page, "Play against bots");
  const first = await lookAtGame(page);
  await expect(oldGame(page)).toContainText("the game will wait a day");
  await press(page, "Play against bots");
  await expect(page.getByRole("dialog")).toContainText("No clock");
  await inspect(page, "old-game");
  await press(page, "Go on with it");
  expect(await lookAtGame(page)).toBe(first);

  await host(page);
  await follow(page, "Play");
  await expect(oldGame(page)).toContainText("The game is set aside");
  await press(page, "Go on with it");
  expect(await lookAtGame(page)).toBe(first);

  await host(page);
  await press(page, "Start with bots");
  await expect(page.getByRole("dialog")).toContainText("leaving it counts as last place");
  await press(page, "Leave it and start anew");
  expect(await lookAtGame(page)).not.toBe(first);
  await expect(oldGame(page)).toContainText("the game will wait a day");
});

test("late news that a game has begun does not pull back a player who has seen it", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  const release = await holdCalls(page, "WatchLobby");
  await host(page);
  await press(page, "Start with bots");
  await lookAtGame(page);
  release();
  await expect(oldGame(page)).toContainText("the game will wait a day");
});

test("starting with bots alone runs a clock only if the host chose one", async ({ player }) => {
  const page = await player("Ana");
  await host(page);
  await press(page, "Start with bots");
  await lookAtGame(page);
  await expect(oldGame(page)).toContainText("the game will wait a day");

  await startUnhurried(page);
  await lookAtGame(page);
  await expect(page.locator(".table-row").filter({ hasText: "Back to your table" })).toContainText("5 min a turn");
});
