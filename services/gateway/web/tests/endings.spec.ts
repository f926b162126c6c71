// The start that does not come, the last trick, and the ways in which a game ends.
import { Code } from "@connectrpc/connect";
import { expect } from "@playwright/test";
import { EndReason, Rank, StopCause, Suit } from "../src/gen/corazones/game/v1/game_pb";
import { Phase } from "../src/gen/corazones/table/v1/table_pb";
import { button, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { withoutSocket } from "./support/no-socket";
import { legal, result, startUnhurried } from "./support/play";
import { EAST, inSeconds, NORTH, played, seats, seatsWith, snapshotOf, WEST } from "./support/scene";
import { scriptTable, update } from "./support/script";

const standings = seats.map((seat) => ({ seat, place: 1 }));

test("a table says whom it waits for, and then why it was called off", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  await send(
    snapshotOf({
      rated: true,
      phase: Phase.READYING,
      handNumber: 0,
      heartsBroken: false,
      hand: [],
      seats: seatsWith({ [EAST]: { ready: false }, [WEST]: { ready: false } }, { cardCount: 0 }),
      clock: { seats: [EAST, WEST], deadline: inSeconds(290) },
    }),
  );
  await expect(page.locator(".bulletins")).toHaveText(/Not ready yet: .Elias. and .Wassily_the_Unready.*[34]:\d\d$/);
  await inspect(page, "not-ready");
  await press(page, "Leave the game");
  await expect(page.getByRole("dialog")).toContainText(/called off and no rating moves. For a day, quick match/);

  const stop = { cause: StopCause.NOT_READY, seats: [EAST] };
  await send(update({ case: "gameEnded", value: { standings, reason: EndReason.CANCELLED, stop } }));
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(result(page)).toContainText(/Elias. was not ready in time. No rating has moved./);
  await expect(result(page).getByRole("table")).toHaveCount(0);
  await expect(button(page, "Gather everybody")).toBeVisible();
  await inspect(page, "called-off");
});

test("a game that was cut short has no winner", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  const stop = { cause: StopCause.NOBODY_RETURNED };
  await send(snapshotOf({ rated: true, result: { standings, reason: EndReason.CUT_SHORT, stop } }));
  await expect(result(page).getByRole("heading")).toHaveText("The game was cut short");
  await expect(result(page).locator(".explanation")).toHaveText("Nobody came back to the table in time.");
  await expect(result(page).locator(".place, .emblem")).toHaveCount(0);
});

test("at the fastest speed a hand's last trick is held, and can be looked at after the deal", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const { send } = await scriptTable(page);
  await send(snapshotOf());
  await expect(page.getByText("Hearts broken")).toBeVisible();
  await send(
    update(
      ...seats.map((seat) => played(seat, false, { rank: Rank.FOUR + seat, suit: Suit.DIAMONDS })),
      { case: "trickTaken", value: { seat: NORTH, points: -10 } },
      { case: "handScored", value: { scores: seats.map((seat) => ({ seat })) } },
      { case: "handDealt", value: { handNumber: 2 } },
    ),
  );
  await expect(page.locator(".trick:not(.swept) li")).toHaveCount(4);
  await expect(page.locator(".instruction")).toHaveText(/Nora. takes the trick: −10 points/);
  await page.clock.runFor(1000);
  await expect(page.locator(".facts")).toContainText("Hand 2");
  await press(page, "Last trick");
  await expect(page.getByRole("dialog").getByRole("img", { name: "of diamonds" })).toHaveCount(4);
});

test("the address of a table that is gone leads to its replay, if there is one", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  await startUnhurried(page);
  await expect(legal(page)).toHaveCount(13);
  const tableId = /table\/([^?]+)/.exec(page.url())?.[1];
  await press(page, "Leave the game");
  await press(page, "Leave the game");
  await expect(button(page, "Play against bots")).toBeVisible();
  await expect(async () => {
    await page.getByRole("link", { name: "Profile" }).click();
    await page.reload();
    await expect(page.locator(".history a:first-child")).toHaveCount(1, { timeout: 2000 });
  }).toPass();
  await page.evaluate(() => localStorage.removeItem("corazones.witness.v1"));

  const { refuse } = await scriptTable(page);
  await refuse(Code.NotFound, "NO_SUCH_TABLE");
  await expect(page.getByRole("alert")).toContainText("This table has closed");

  await page.goto(page.url().replace("scripted", tableId ?? ""));
  await page.locator(".interval .spinner").waitFor();
  await refuse(Code.NotFound, "NO_SUCH_TABLE");
  await expect(page.getByRole("heading", { name: "Replay" })).toBeVisible();
});
