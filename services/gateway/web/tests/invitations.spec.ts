import { expect } from "@playwright/test";
import { HoldState, TableState } from "../src/gen/corazones/lobby/v1/lobby_pb";
import { button, follow, press, test } from "./support/fixtures";
import { inspect, phone, resize } from "./support/inspect";
import { befriend, chairs, host, notice, scriptLobby, setHidden, userIdOf } from "./support/lobby";
import { withoutSocket } from "./support/no-socket";
import { legal } from "./support/play";

test("an invitation keeps a seat, reaches a hidden tab, and its sender hears the answer", async ({ player }) => {
  withoutSocket();
  const ana = await player("Ana");
  const bruno = await player("Bruno");
  await befriend(ana, "Ana", bruno, "Bruno");
  await setHidden(bruno, true);
  await press(ana, "Invite: Bruno");
  await expect(chairs(ana).filter({ hasText: "Bruno" })).toContainText("Invited, seat kept");
  await expect(bruno).toHaveTitle(/Ana.* invites you to play/);
  await expect(bruno.locator("link[rel=icon]")).toHaveAttribute("href", "icon-turn.svg");

  const stranger = await player("Stranger", ana.url());
  await press(ana, "Add a bot");
  await expect(ana.getByRole("heading", { name: "Waiting for 2 more players" })).toBeVisible();
  await press(ana, "Add a bot");
  await expect(stranger.getByRole("heading", { name: "Waiting for 1 more player" })).toBeVisible();
  await expect(stranger.getByText("Kept for somebody")).toBeVisible();
  await expect(button(stranger, "Sit down")).toHaveCount(0);

  await follow(ana, "Leaderboard");
  await setHidden(bruno, false);
  await press(bruno, "Decline");
  await expect(bruno).toHaveTitle("Corazones");
  await expect(notice(ana)).toHaveText(/Bruno.* has declined to play/);
  await follow(ana, /Back to your table/);
  await expect(ana.locator(".guests")).toContainText("BrunoDeclined");
  await expect(button(stranger, "Sit down")).toBeVisible();

  await test.step("accepting a table that has just filled costs the guest nothing", async () => {
    await follow(bruno, "Play");
    const own = await host(bruno);
    await press(ana, "Invite again: Bruno");
    await expect(bruno.getByText("Accepting gives up the seat")).toBeVisible();
    await bruno.route("**/JoinTable", async (route) => {
      await press(ana, "Start with bots");
      await expect(ana.getByRole("dialog")).toContainText(/no answer yet from .Bruno/);
      await press(ana, "Start with bots");
      await legal(ana).first().waitFor();
      await route.continue();
    });
    await press(bruno, "Accept");
    await expect(notice(bruno)).toHaveText("This table is full.");
    await bruno.reload();
    await expect(bruno.getByLabel("Invitation link")).toHaveValue(own);
  });
});

test("the sender is told of a guest who is in a game or offline, and the guest's hand stays clear", async ({
  player,
}) => {
  const ana = await player("Ana");
  const bruno = await player("Bruno");
  await befriend(ana, "Ana", bruno, "Bruno");
  await follow(bruno, "Play");
  await press(bruno, "New table");
  await bruno.getByLabel("Private").check();
  await bruno.getByRole("radio", { name: "5 min" }).check();
  await press(bruno, "Open the table");
  await press(bruno, "Start with bots");
  await expect(legal(bruno)).toHaveCount(13);

  await press(ana, "Invite: Bruno");
  const dialog = ana.getByRole("dialog");
  await expect(dialog).toContainText(/Bruno.* is in a game/);
  await expect(dialog.getByLabel("Invitation link")).toHaveValue(/#\/join\//);
  await inspect(ana, "absent-guest");
  await press(ana, "Close");

  await expect(bruno.locator(".offer-bar")).toContainText("You can accept after your game.");
  await inspect(bruno, "invitation-in-game");
  await resize(bruno, phone);
  const [bar, game] = await Promise.all([".offer-bar", ".table-page"].map((part) => bruno.locator(part).boundingBox()));
  expect(game?.y).toBeGreaterThanOrEqual((bar?.y ?? Infinity) + (bar?.height ?? 0));
  await expect(legal(bruno).last()).toBeInViewport();
  await press(bruno, "Later");
  await expect(bruno.locator(".offer-bar")).toBeHidden();

  await press(ana, "Leave the table");
  await bruno.close();
  await follow(ana, "Friends");
  await expect(ana.getByText("Offline", { exact: true })).toBeVisible();
  await press(ana, "Invite: Bruno");
  await expect(dialog).toContainText(/Bruno.* is offline/);
});

test("of a browser's hidden tabs only the last one seen listens, and another takes over when it closes", async ({
  player,
  server,
}) => {
  withoutSocket();
  const first = await player("Ana");
  const opened = first.waitForRequest("**/WatchLobby");
  await setHidden(first, true);
  const stream = await opened;
  const closed = first.waitForEvent("requestfailed", (request) => request === stream);
  const second = await first.context().newPage();
  await second.goto(server.url);
  await closed;
  await Promise.all([first.waitForRequest("**/WatchLobby"), second.goto("about:blank")]);
});

test("a seat that was kept in vain is reported, also to a sender who was in another app", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  const userId = await userIdOf(page);
  const id = (await host(page)).split("/").at(-1);
  const send = await scriptLobby(page);
  const table = { id, state: TableState.WAITING, hostId: userId, players: [{ seat: 1, userId, name: "Ana" }] };
  const hold = { seat: 2, person: { userId: "b", name: "Bruno" }, state: HoldState.INVITED };
  const refusal = { person: { userId: "c", name: "Carla" }, state: HoldState.DECLINED };
  await send({ ownTable: { table: { ...table, heldSeats: [hold, refusal] } } });
  await expect(chairs(page).nth(1)).toContainText("Bruno");

  await setHidden(page, true);
  await send({ ownTable: { table } });
  await expect(page.locator(".guests")).toContainText("Has not come, so the seat is no longer kept");
  await expect(page.locator(".guests")).toContainText("CarlaDeclined");
  await expect(notice(page).filter({ hasText: "Bruno" })).toHaveCount(0);
  await setHidden(page, false);
  await expect(notice(page)).toContainText(/Bruno.* has not come/);
});

test("friends in a quick match learn why they are not matched, and meet at a table", async ({ player }) => {
  const ana = await player("Ana");
  const bruno = await player("Bruno");
  await befriend(ana, "Ana", bruno, "Bruno");
  for (const page of [ana, bruno]) {
    await follow(page, "Play");
    await press(page, "Quick match");
  }
  await expect(bruno.getByRole("dialog")).toContainText(
    /Ana.* is looking too. Quick match never seats friends together/,
  );
  await inspect(bruno, "friends-searching");
  await press(bruno, "Open a table for us");
  await ana.getByRole("dialog").getByRole("button", { name: "Accept" }).click();
  await expect(bruno.getByRole("heading", { name: "Waiting for 2 more players" })).toBeVisible();
});
