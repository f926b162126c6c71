import { expect, type Page } from "@playwright/test";
import { button, enter, follow, password, press, saveRecoveryCode, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { expectWideNamesToFit, wide } from "./support/names";
import { withoutSocket } from "./support/no-socket";
import { loseReplies } from "./support/unary";

const menu = (page: Page) => page.getByRole("navigation", { name: "Menu" });

async function openAccount(page: Page): Promise<void> {
  await follow(page, "Profile");
  await follow(page, "Account");
}

async function changePassword(page: Page, current: string, next: string): Promise<void> {
  await page.getByLabel("Current password").fill(current);
  await page.getByLabel("New password").fill(next);
  await press(page, "Change password");
}

test("the first screen promises no seat, shows a password, and survives a lost reply", async ({ visit, server }) => {
  withoutSocket();
  const page = await visit({ url: `${server.url}#/join/gone` });
  await expect(page.getByText("if it is still open")).toBeVisible();
  await enter(page, "Admin_1");
  await expect(page.getByRole("alert")).toContainText("could pass for the staff");
  const field = page.getByLabel("Password", { exact: true });
  await expect(field).toHaveAttribute("type", "password");
  await press(page, "Show password");
  await expect(field).toHaveAttribute("type", "text");
  await expect(field).toHaveValue(password);
  await inspect(page, "welcome-refused");

  await loseReplies(page, "Register", 1);
  await enter(page, "Ana");
  await expect(page.getByRole("alert")).toContainText("out of reach");
  await page.reload();
  await enter(page, "Ana", "another password");
  await expect(page.getByRole("alert")).toContainText("Your earlier try did create this account.");
  await enter(page, "Ana");
  await saveRecoveryCode(page);

  await openAccount(page);
  await press(page, "Log out");
  await expect(button(page, "Log in")).toBeVisible();
  await expect(page.getByText("You have been logged out")).toHaveCount(0);
  await page.getByRole("radio", { name: "I’m new here" }).check();
  await enter(page, "Ana");
  await expect(page.getByRole("alert")).toContainText("Somebody has that name");
});

test("the bar opens the recovery code from the moment that it shows", async ({ player, visit }) => {
  const ana = await player("Ana");
  await press(ana, "New table");
  await press(ana, "Open the table");
  const bruno = await visit({ url: await ana.getByLabel("Invitation link").inputValue() });
  await bruno.evaluate(() => {
    new MutationObserver((_, observer) => {
      const bar = document.querySelector<HTMLElement>("button.reminder");
      if (bar) observer.disconnect();
      bar?.click();
    }).observe(document.body, { childList: true, subtree: true });
  });
  await enter(bruno, "Bruno");
  await expect(bruno.getByRole("heading", { name: "Waiting for 2 more players" })).toBeAttached();
  await press(bruno, "I have saved it");
  await expect(button(bruno, "Save your recovery code")).toHaveCount(0);
});

test("a change of password and a deletion outlast lost replies, and the other device is told", async ({
  player,
  visit,
}) => {
  withoutSocket();
  const [home, phone] = [await player("Ana"), await visit()];
  await phone.getByRole("radio", { name: "I have an account" }).check();
  await enter(phone, "Ana");
  await expect(menu(phone)).toBeVisible();

  await openAccount(home);
  await loseReplies(home, "ChangePassword", 4);
  await changePassword(home, password, "jack of diamonds");
  await expect(home.getByRole("alert")).toContainText("out of reach");
  await changePassword(home, password, "ten of diamonds");
  await expect(home.getByRole("alert")).toContainText("Your earlier try may have changed it");
  await button(home, "Show password").first().click();
  await inspect(home, "account-lost-reply");
  await changePassword(home, password, "jack of diamonds");
  await expect(home.getByText("Password changed.")).toBeVisible();

  await expect(phone.getByText("You have been logged out.")).toBeVisible();
  await inspect(phone, "logged-out");
  await enter(phone, "Ana", "jack of diamonds");
  await expect(menu(phone)).toBeVisible();

  await loseReplies(home, "DeleteAccount", 1);
  await home.getByLabel("Password", { exact: true }).fill("jack of diamonds");
  await press(home, "Delete account");
  await press(home, "Delete for good");
  for (const page of [home, phone]) await expect(page.getByText("Your account has been deleted.")).toBeVisible();
});

test.describe(() => {
  test.use({ outages: true });

  test("friends are found without accents, and do not vanish while the stream is down", async ({ player }) => {
    withoutSocket();
    const name = wide("Í");
    const [ana, other] = [await player("Ana"), await player(name)];
    await follow(ana, "Friends");
    await expect(ana.getByText("No friends yet")).toBeVisible();
    await ana.getByLabel("Find a player").fill(wide("i"));
    await press(ana, `Add friend: ${name}`);
    await expect(ana.getByRole("heading", { name: "Requests you sent" })).toBeVisible();
    await expectWideNamesToFit(ana);
    await inspect(ana, "friends-wide");
    await follow(other, /Friends/);
    await press(other, "Accept: Ana");
    await expect(button(other, "Accept: Ana")).toBeHidden();

    await ana.route("**/WatchLobby", (route) => route.abort());
    await ana.reload();
    await expect(ana.getByText("Waiting for the server")).toBeVisible();
    await expect(ana.getByRole("link", { name })).toBeVisible();
    await expect(ana.getByText("No friends yet")).toHaveCount(0);
    await ana.unroute("**/WatchLobby");
    await expect(ana.getByText("Online", { exact: true })).toBeVisible();
  });
});
