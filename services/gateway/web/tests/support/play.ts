import { expect, type Locator, type Page } from "@playwright/test";

export const hand = (page: Page) => page.locator(".hand .card");
export const legal = (page: Page) => page.locator('.hand [data-legal="true"]');
export const passButton = (page: Page) => page.locator(".instruction button");

/** Clicks the corner that the next card leaves uncovered. */
export const clickCard = (card: Locator, options?: { force: boolean }) =>
  card.click({ position: { x: 24, y: 40 }, ...options });

export const namesOf = (cards: Locator) =>
  cards.locator(".face").evaluateAll((faces) => faces.map((face) => face.getAttribute("aria-label")));

export async function moveByMouse(page: Page): Promise<void> {
  await clickCard(legal(page).first());
  // A played card leaves the hand at once, and a picked one stays.
  if ((await page.locator('.hand [aria-pressed="true"]').count()) === 0) return;
  await clickCard(legal(page).nth(1));
  await clickCard(legal(page).nth(2));
  await passButton(page).click();
}

export async function moveByKeyboard(page: Page): Promise<void> {
  await expect(legal(page).first()).toBeFocused();
  const passing = await passButton(page).isVisible();
  for (const key of passing ? ["Space", "ArrowRight", "Space", "ArrowRight", "Space", "Tab", "Enter"] : ["Enter"]) {
    await page.keyboard.press(key);
  }
}

/** Makes a move on each turn, until a turn or the game's end shows what `goal` finds. */
export async function playUntil(page: Page, goal: Locator, move = moveByMouse): Promise<void> {
  for (;;) {
    // Polling each frame, as locators back off to half a second, which a game would pay some 300 times.
    await page.waitForFunction(() => document.querySelector('.hand [data-legal="true"], .result') !== null);
    if ((await goal.count()) > 0) return;
    await move(page);
  }
}

export const result = (page: Page) => page.locator(".result");
