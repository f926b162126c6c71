import { expect } from "@playwright/test";
import { button, enter, follow, password, press, say, test } from "./support/fixtures";
import { desktop, inspect, phone, resize } from "./support/inspect";
import { withoutSocket } from "./support/no-socket";
import { legal } from "./support/play";

test("the first screen follows the browser's language, in refusals too", async ({ visit }) => {
  const page = await visit({ locale: "el-GR" });
  await enter(page, "two words");
  await expect(page.getByRole("alert")).toContainText("Το όνομα θέλει από 2 έως 24 γράμματα");
  await press(page, "Ρυθμίσεις");
  await page.getByRole("radio", { name: "Español" }).check();
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  await expect(page.locator(".error")).toContainText("El nombre lleva de 2 a 24 letras");
  await inspect(page, "settings");
  await press(page, "Close");
  await inspect(page, "welcome");
  await press(page, "How to play");
  await inspect(page, "help");
});

test("friends find each other, share a private table, and fall out", async ({ player }) => {
  const ana = await player("Ana");
  const bruno = await player("Bruno");
  await follow(ana, "Friends");
  await ana.getByLabel("Find a player").fill(" bru");
  await press(ana, "Add friend: Bruno");
  await follow(bruno, "Friends 1");
  await press(bruno, "Accept: Ana");
  await expect(ana.getByText("Online", { exact: true })).toBeVisible();
  await inspect(ana, "friends");

  await follow(ana, "Play");
  await press(ana, "New table");
  await ana.getByLabel("Private").check();
  await ana.getByLabel("Jack of diamonds").check();
  await press(ana, "Open the table");
  const code = await ana.locator(".waiting code").innerText();
  await follow(bruno, "Play");
  await press(bruno, "I have a code");
  await bruno.getByLabel("code or link").fill(` ${code.toLowerCase()} `);
  await bruno.keyboard.press("Enter");
  await expect(bruno.locator(".waiting")).toContainText("Jack of diamonds is −10");

  await press(ana, "Remove: Bruno");
  await press(ana, "Remove");
  await expect(bruno.getByText("The host has removed you")).toBeVisible();
  await ana.getByRole("button", { name: /Invite .Bruno/ }).click();
  await expect(bruno.getByText("invites you to play")).toBeVisible();
  await inspect(bruno, "invitation");
  await press(bruno, "Accept");
  await expect(bruno.locator(".waiting")).toBeVisible();

  await resize(ana, phone);
  await say(bruno, "That was rude");
  await expect(ana.locator(".notice")).toHaveText(/Bruno.*That was rude/);
  await resize(ana, desktop);
  await expect(ana.getByRole("log", { name: "Chat" })).toContainText("That was rude");
  await follow(ana, "Bruno");
  await press(ana, "Block: Bruno");
  await press(ana, "Block");
  await expect(button(ana, "Unblock: Bruno")).toBeVisible();
  await follow(ana, /Back to your table/);
  await say(ana, "Peace at last");
  await expect(ana.getByRole("log", { name: "Chat" })).toHaveText("Ana Peace at last");
});

test("giving up a seat is not reported as losing it", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  await press(page, "New table");
  await press(page, "Open the table");
  await expect(page.locator(".waiting")).toBeVisible();
  // The stream tells of the empty seat before the call is answered.
  await page.evaluate(() => {
    const realFetch = fetch;
    window.fetch = (url, init) =>
      realFetch(url, init).then((answer) => (String(url).endsWith("/LeaveTable") ? new Promise(() => {}) : answer));
  });
  await press(page, "Leave the table");
  await expect(page.locator(".waiting")).toBeHidden();
  expect(await page.locator(".notice").allInnerTexts()).toEqual([]);
});

test("a quick match falls back on bots when asked to", async ({ player }) => {
  const page = await player("Ana");
  await press(page, "Quick match");
  await inspect(page, "quick-match");
  await page.getByLabel("Let bots fill the table").click();
  await expect(legal(page)).toHaveCount(13);
});

test("an owner ends a session, changes the password and deletes the account", async ({ player, visit }) => {
  const home = await player("Ana");
  const library = await visit();
  await library.getByRole("radio", { name: "I have an account" }).check();
  await enter(library, "ana ");
  await expect(button(library, "Play against bots")).toBeVisible();

  await follow(home, "Profile");
  await follow(home, "Account");
  await expect(button(home, "End session")).toBeVisible();
  await inspect(home, "account");
  await press(home, "End session");
  await expect(button(library, "Log in")).toBeVisible();

  await home.getByLabel("Current password").fill("a bad guess");
  await home.getByLabel("New password").fill("jack of diamonds");
  await press(home, "Change password");
  await expect(home.getByRole("alert")).toHaveText("That is not your current password.");
  await home.getByLabel("Current password").fill(password);
  await press(home, "Change password");
  await expect(home.getByText("Password changed.")).toBeVisible();

  await home.getByLabel("Password", { exact: true }).fill("jack of diamonds");
  await press(home, "Delete account");
  await press(home, "Delete for good");
  await expect(button(home, "Log in")).toBeVisible();
  await enter(library, "Ana", "jack of diamonds");
  await expect(library.getByRole("alert")).toHaveText("The name or the password is wrong.");
});
