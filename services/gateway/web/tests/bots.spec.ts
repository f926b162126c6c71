import { expect, type Locator, type Page } from "@playwright/test";
import { button, follow, password, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import {
  byKeyboard,
  byMouse,
  clickCard,
  hand,
  legal,
  moveOnce,
  passButton,
  play,
  startUnhurried,
} from "./support/play";

async function tabTo(page: Page, target: Locator): Promise<void> {
  await target.waitFor();
  for (let tabs = 0; tabs < 30 && !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("a newcomer finishes a game against bots with the keyboard alone, over plain http", async ({ visit }) => {
  const page = await visit();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await tabTo(page, page.getByLabel("Name"));
  await page.keyboard.type("Keys");
  await page.keyboard.press("Tab");
  await page.keyboard.type(`${password}\n`);
  await tabTo(page, button(page, "I have saved it"));
  await page.keyboard.press("Enter");
  await tabTo(page, button(page, "Play against bots"));
  await page.keyboard.press("Enter");

  await play(page, byKeyboard);

  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  await expect(page.getByRole("log", { name: "Commentary" })).toContainText("takes the trick");
  await expect(page.getByRole("columnheader", { name: "Practice" })).toBeVisible();
  await tabTo(page, button(page, "Check this deal"));
  await page.keyboard.press("Enter");
  await expect(page.getByText("The deal was fair.")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Check this deal")).toBeFocused();
});

test("the table guides a player through a hand", async ({ player }) => {
  const page = await player("Δανάη");
  await startUnhurried(page);
  await expect(legal(page)).toHaveCount(13);
  await expect(passButton(page)).toHaveText("Pass left");
  await expect(passButton(page)).toBeDisabled();

  await press(page, "Hint");
  await expect(page.locator('.hand [aria-pressed="true"]')).toHaveCount(3);
  await inspect(page, "passing");
  await clickCard(page.locator('.hand [aria-pressed="false"]').first());
  await expect(page.getByText("Three is enough.")).toBeVisible();
  await passButton(page).click();
  await expect(page.getByRole("button", { name: "passed to you" })).toHaveCount(3);

  const illegal = page.locator('.hand [data-legal="false"]');
  await play(
    page,
    byMouse,
    page.locator(".felt:has(.trick:not(.swept) li:nth-child(2)):has(.swept)").filter({ has: illegal }),
  );
  await inspect(page, "playing");
  const held = await hand(page).count();
  await clickCard(illegal.first(), { force: true });
  await expect(page.getByText(/You still have \w+, so you must play one/)).toBeVisible();
  await expect(hand(page)).toHaveCount(held);

  await press(page, "Last trick");
  await expect(page.getByRole("dialog").getByRole("img", { name: / of / })).toHaveCount(4);
  await inspect(page, "last-trick");
  await press(page, "Close");

  await follow(page, "Leaderboard");
  await follow(page, /Back to your table/);
  await expect(hand(page)).toHaveCount(held);
  await moveOnce(page);

  await press(page, "Leave the game");
  await page.getByRole("dialog").getByRole("button", { name: "Leave the game" }).click();
  await expect(button(page, "Play against bots")).toBeVisible();
});
