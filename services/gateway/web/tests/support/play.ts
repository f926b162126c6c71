import { expect, type Locator, type Page } from "@playwright/test";
import { type Card, queenOfSpades, rankOf } from "../../src/cards/card";
import { press } from "./fixtures";

/** Starts a game against bots under the longest clock, so that no turn runs out while a test looks around. */
export async function startUnhurried(page: Page): Promise<void> {
  await press(page, "New table");
  await page.getByRole("radio", { name: "5 min" }).check();
  await press(page, "Open the table");
  await press(page, "Start with bots");
}

export const hand = (page: Page) => page.locator(".hand .card");
export const legal = (page: Page) => page.locator('.hand [data-legal="true"]');
export const openTrick = (page: Page) => page.locator(".trick:not(.swept) li");
export const passButton = (page: Page) => page.locator(".instruction button");

/** Clicks the corner that the next card leaves uncovered. */
export const clickCard = (card: Locator, options?: { force: boolean }) =>
  card.click({ position: { x: 24, y: 40 }, ...options });

export const namesOf = (cards: Locator) =>
  cards.locator(".face").evaluateAll((faces) => faces.map((face) => face.getAttribute("aria-label")));

interface Turn {
  /** Each legal card, with a point in its visible corner. None once the game is over. */
  cards: { card: Card; x: number; y: number }[];
  passing: boolean;
  firstHasFocus: boolean;
}

export type Move = (page: Page, turn: Turn) => Promise<void>;

/** Waits for the player's turn or the game's end. It is one round trip, which a game makes some 300 times. */
function nextTurn(page: Page): Promise<Turn> {
  return page.evaluate(async () => {
    const legalCards = () => [...document.querySelectorAll('.hand [data-legal="true"]')];
    while (legalCards().length === 0 && !document.querySelector(".result")) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return {
      cards: legalCards().map((card) => {
        const { x, y, width, height } = card.getBoundingClientRect();
        return { card: Number(card.getAttribute("data-card")), x: x + width * 0.3, y: y + height * 0.2 };
      }),
      passing: legalCards()[0]?.hasAttribute("aria-pressed") ?? false,
      firstHasFocus: legalCards()[0] === document.activeElement,
    };
  });
}

export async function byMouse(page: Page, { cards, passing }: Turn): Promise<void> {
  for (const { x, y } of cards.slice(0, passing ? 3 : 1)) await page.mouse.click(x, y);
  if (passing) await passButton(page).click();
}

export async function byKeyboard(page: Page, { passing, firstHasFocus }: Turn): Promise<void> {
  expect(firstHasFocus).toBe(true);
  for (const key of passing ? ["Space", "ArrowRight", "Space", "ArrowRight", "Space", "Tab", "Enter"] : ["Enter"]) {
    await page.keyboard.press(key);
  }
}

/** Clicks so that one player takes most of the points, which ends a game in three or four hands instead of five. */
export function byMouseAgainst(loser: Page): Move {
  return (page, turn) => {
    const highFirst = page === loser ? !turn.passing : turn.passing;
    const order = (card: Card) =>
      highFirst ? -rankOf(card) : card === queenOfSpades && !turn.passing ? 0 : rankOf(card);
    return byMouse(page, { ...turn, cards: [...turn.cards].sort((a, b) => order(a.card) - order(b.card)) });
  };
}

export const moveOnce = async (page: Page, move: Move = byMouse): Promise<void> => move(page, await nextTurn(page));

/** Moves on every turn until the game ends, or until a turn shows what `goal` finds. */
export async function play(page: Page, move: Move, goal?: Locator): Promise<void> {
  for (let turn = await nextTurn(page); turn.cards.length > 0; turn = await nextTurn(page)) {
    if (await goal?.count()) return;
    await move(page, turn);
  }
}

export const result = (page: Page) => page.locator(".result");
