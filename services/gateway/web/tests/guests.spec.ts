import { expect } from "@playwright/test";
import { button, enter, follow, press, saveRecoveryCode, say, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { chairs, chatLog, host, userIdOf } from "./support/lobby";
import { withoutSocket } from "./support/no-socket";
import { hand, legal, moveOnce } from "./support/play";
import { loseReplies } from "./support/unary";

test("one click starts a game, which goes on in every tab when its guest registers", async ({ visit }) => {
  withoutSocket();
  const page = await visit();
  await press(page, "Play now against bots");
  await expect(legal(page)).toHaveCount(13);
  const id = await userIdOf(page);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await press(tab, "Register to keep your games");

  await press(page, "Register to keep your games");
  await inspect(page, "guest-registers");
  // Register ignores a token that is no good, and would make an account without the game.
  await page.evaluate(() => {
    const key = "corazones.session.v1";
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key) ?? ""), accessToken: "old" }));
  });
  await loseReplies(page, "Register", 1);
  await enter(page, "Ana");
  await expect(page.getByText("and your games are kept")).toBeVisible();
  expect(await userIdOf(page)).toBe(id);
  await expect(button(tab, "Save your recovery code")).toBeVisible();
  await expect(tab.getByRole("dialog")).toHaveCount(0);

  await expect(page.locator(".plate.bottom .name")).toHaveText("Ana");

  await moveOnce(page);
  await moveOnce(page);
  await expect(hand(tab)).toHaveCount(12);
  await inspect(page, "registered-in-play");
  await saveRecoveryCode(page);
  await expect(button(tab, "Save your recovery code")).toHaveCount(0);
});

test("a guest is offered an account in place of each refusal, and is warned before losing their games", async ({
  player,
  visit,
}) => {
  const ana = await player("Ana");
  const invitation = await host(ana);
  await expect(ana.locator(".waiting .tags")).toContainText("Rated");
  const guest = await visit({ url: invitation });
  await press(guest, "Take a seat as a guest");
  for (const page of [ana, guest]) await expect(page.getByText(/unrated, because .Guest \d+. has not/)).toBeVisible();
  await say(guest, "Hello");
  await expect(chatLog(ana)).toContainText("Hello");
  await inspect(ana, "waiting-with-guest");
  await press(guest, "Leave the table");
  await expect(ana.getByText("unrated, because")).toHaveCount(0);

  await expect(guest.getByText("Guests can read this chat.")).toBeVisible();
  await expect(button(guest, "Register to sit")).toBeVisible();
  await inspect(guest, "guest-lobby");
  await press(guest, "Quick match");
  await expect(guest.getByRole("dialog")).toContainText("Quick match is for registered players.");
  await press(guest, "Close");
  await follow(guest, "Experts");
  await expect(guest.getByText("Sitting here takes a rating")).toBeVisible();
  await press(guest, "New table");
  await expect(guest.getByRole("dialog")).toContainText("Playing here takes a rating");
  await press(guest, "Close");
  await follow(guest, "Main room");
  await follow(guest, "Ana");
  await expect(button(guest, "Block: Ana")).toBeVisible();
  await expect(guest.getByText("At a table", { exact: true }).or(guest.getByText("Online"))).toBeVisible();
  await expect(guest.getByRole("button", { name: /Add friend|Challenge/ })).toHaveCount(0);
  await follow(guest, "Friends");
  await expect(guest.getByText("Register to add friends")).toBeVisible();
  await follow(guest, "Profile");
  await follow(guest, "Account");
  await press(guest, "Log out");
  await expect(guest.getByRole("dialog")).toContainText("you lose your games");
  await press(guest, "Cancel");

  await guest.goto(invitation);
  await expect(chairs(ana).filter({ hasText: "Guest" })).toHaveCount(1);
  const bruno = await visit({ url: invitation });
  await press(bruno, "Take a seat as a guest");
  await expect(ana.getByText("have not registered")).toBeVisible();
  await press(bruno, "Register to keep your games");
  await enter(bruno, "Bruno");
  await expect(chairs(ana).filter({ hasText: "Bruno" })).toHaveCount(1);
  await press(guest, "Register to keep your games");
  await guest.getByRole("radio", { name: "I have an account" }).check();
  await expect(guest.getByRole("dialog")).toContainText("you lose the games that you played as a guest");
  await enter(guest, "Bruno", "not the password");
  await expect(guest.getByRole("alert")).toContainText("The name or the password is wrong.");
  await expect(chairs(ana).filter({ hasText: "Guest" })).toHaveCount(1);
  await enter(guest, "Bruno");
  await expect(guest.getByRole("heading", { level: 1 })).toContainText("Bruno");
  await expect(ana.locator(".waiting .tags")).toContainText("Rated");
  expect(await userIdOf(guest)).toBe(await userIdOf(bruno));
  await expect(chairs(ana).filter({ hasText: "Guest" })).toHaveCount(0);
});

test.describe(() => {
  test.use({ flags: ["--registration=closed"] });

  test("a closed server offers only to log in, for a replay too", async ({ visit, server }) => {
    const page = await visit({ url: `${server.url}#/game/any` });
    await expect(page.getByText("Log in to see this game.")).toBeVisible();
    await expect(page.getByText("Ask whoever runs it for an account.")).toBeVisible();
    await expect(page.locator("[type=submit]")).toHaveText(["Log in"]);
    await expect(page.getByRole("radio")).toHaveCount(0);
    await inspect(page, "front-closed");
  });
});

test.describe(() => {
  test.use({ flags: ["--guests=false"] });

  test("a server without guests offers only accounts", async ({ visit }) => {
    await expect((await visit()).locator("[type=submit]")).toHaveText(["Create account"]);
  });
});
