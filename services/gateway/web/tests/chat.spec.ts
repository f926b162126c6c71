import { expect, type Page } from "@playwright/test";
import { TableState } from "../src/gen/corazones/lobby/v1/lobby_pb";
import { button, follow, password, press, say, test } from "./support/fixtures";
import { desktop, inspect, phone, resize } from "./support/inspect";
import { chatLog, host, notice, scriptLobby, userIdOf, watchedIds } from "./support/lobby";
import { withoutSocket } from "./support/no-socket";

const box = (page: Page) => page.getByRole("textbox", { name: "Message" });
const lines = (page: Page) => chatLog(page).locator("p");

test.describe("with the connection down", () => {
  test.use({ outages: true });

  test("messages wait, outlast a reload, and arrive in order", async ({ player }) => {
    withoutSocket();
    const ana = await player("Ana");
    const bruno = await player("Bruno");
    await ana.route("**/SendChat", (route) => route.abort());
    for (const text of ["one", "\u200b", "two", "three"]) await say(ana, text);
    await ana.reload();
    await expect(chatLog(ana).getByText("Sending…")).toHaveCount(4);

    await ana.unroute("**/SendChat");
    await expect(lines(bruno)).toHaveText(["Ana one", "Ana two", "Ana three"]);
    await expect(chatLog(ana)).toContainText("Not sent. A message has 1 to 500 characters.");
    await inspect(ana, "chat-refused");
    await press(ana, "Discard");
    await expect(lines(ana)).toHaveText(["Ana one", "Ana two", "Ana three"]);
  });
});

test("a reload does not show old chat as new", async ({ player }) => {
  const ana = await player("Ana");
  const bruno = await player("Bruno", await host(ana));
  const unread = ana.locator(".tools .count");
  await resize(ana, phone);
  await say(bruno, "Old");
  await expect(unread).toHaveText("1");

  await ana.reload();
  await expect(ana.locator(".waiting")).toBeVisible();
  await expect(unread).toHaveCount(0);
  await say(bruno, "New");
  await expect(notice(ana)).toContainText("New");
  await expect(unread).toHaveText("1");

  await ana.getByRole("button", { name: /^Chat/ }).click();
  await expect(lines(ana)).toHaveText(["Bruno Old", "Bruno New"]);
  await box(ana).fill("Half a thou");
  await press(ana, "Close");
  await expect(unread).toHaveCount(0);
  await resize(ana, desktop);
  await expect(box(ana)).toHaveValue("Half a thou");
});

test("on a phone a long chat opens at its end", async ({ player }) => {
  const ana = await player("Ana");
  await host(ana);
  for (const text of ["long ".repeat(99), "longer ".repeat(70), "Latest"]) await say(ana, text);
  await expect(chatLog(ana).locator(".said")).toHaveCount(3);
  await resize(ana, phone);
  await press(ana, "Chat");
  await expect(lines(ana).last()).toBeInViewport();
});

test("after a cancelled start, the chat, a draft and the same link all lead on to the rematch", async ({ player }) => {
  const ana = await player("Ana");
  const link = await host(ana, { secret: true });
  const address = ana.url();
  const bruno = await player("Bruno", link);
  const carla = await player("Carla", link);
  await expect(ana.getByRole("heading", { name: "Waiting for 1 more player" })).toBeVisible();
  await press(ana, "Start with bots");
  await press(carla, "Leave the game");
  await press(carla, "Leave the game");
  await expect(bruno.locator(".result")).toBeVisible();

  await say(bruno, "Again?");
  await expect(lines(ana)).toHaveText(["Bruno Again?"]);
  await box(ana).fill("Come ov");
  await ana.locator(".result button.primary").click();
  await expect(ana.locator(".waiting")).toBeVisible();
  await expect(box(ana)).toHaveValue("Come ov");
  await say(ana, "Come over");
  await expect(lines(bruno)).toHaveText(["Bruno Again?", "Ana Come over"]);
  await say(bruno, "One moment");
  const all = ["Bruno Again?", "Ana Come over", "Bruno One moment"];
  await expect(lines(ana)).toHaveText(all);
  await press(bruno, "Accept");
  await expect(bruno.locator(".waiting")).toBeVisible();
  await say(ana, "Welcome back");
  await expect(lines(bruno)).toHaveText([...all, "Ana Welcome back"]);

  await press(carla, "Decline");
  await expect(ana.locator(".guests")).toContainText("CarlaDeclined");
  await carla.goto(address);
  await follow(carla, /Sit down at its new table/);
  await expect(button(carla, "I’m ready")).toBeVisible();
  expect(carla.url()).toBe(ana.url());
});

test("a player who has yet to accept a rematch hears those who sit at it", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  const userId = await userIdOf(page);
  const id = (await host(page)).split("/").at(-1);
  const send = await scriptLobby(page);
  const players = [{ seat: 1, userId, name: "Ana" }];
  const finished = { id, state: TableState.FINISHED, players, rematchTableId: "next" };
  const said = (tableId: string | undefined, text: string) => ({ id: text, tableId, text, sender: { name: "Bruno" } });
  await send({ ownTable: { table: finished }, watchedTable: finished, chat: [said(id, "Again?")] });
  await expect.poll(() => watchedIds(page)).toEqual([id, "next"]);
  await send({ chat: [said("next", "Come over")] });
  await expect(lines(page)).toHaveText(["Bruno Again?", "Bruno Come over"]);
});

test("a deleted account's name leaves a page that is open", async ({ player }) => {
  const ana = await player("Ana");
  const bruno = await player("Bruno");
  await say(bruno, "Goodbye");
  await host(bruno);
  await expect(ana.locator(".table-row")).toContainText("Bruno");
  await expect(lines(ana)).toHaveText(["Bruno Goodbye"]);

  await follow(bruno, "Profile");
  await follow(bruno, "Account");
  await bruno.getByLabel("Password", { exact: true }).fill(password);
  await press(bruno, "Delete account");
  await press(bruno, "Delete for good");
  await expect(ana.locator("main")).not.toContainText("Bruno");
});
