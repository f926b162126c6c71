import { expect, type Page } from "@playwright/test";
import { press, test } from "./support/fixtures";
import { inspect, phone, resize } from "./support/inspect";
import { clickCard, hand, legal, moveOnce, openTrick, result } from "./support/play";

const coach = (page: Page) => page.getByRole("region", { name: "Coach" });
const topic = (page: Page) => coach(page).getByRole("heading");

/** Waits until the game waits for the player, and says what the coach has for them there. */
function nextStop(page: Page) {
  return page.evaluate(async () => {
    const find = (selector: string) => document.querySelector(selector);
    while (!find('.coach .gold, .hand [data-legal="true"], .debrief')) await new Promise((go) => setTimeout(go, 10));
    const edge = find(".coach")?.getBoundingClientRect().bottom ?? 0;
    const cards = [...document.querySelectorAll(".hand .card, .trick:not(.swept) li")];
    return {
      topic: find(".coach h2")?.textContent,
      reading: !!find(".coach .gold"),
      trick: document.querySelectorAll(".trick:not(.swept) li").length,
      hasIllegal: !!find('.hand [data-legal="false"]'),
      cardsInView: cards
        .map((card) => card.getBoundingClientRect())
        .every(({ top, bottom }) => top >= edge && bottom <= innerHeight),
    };
  });
}

test("a stranger is taught a whole hand, whatever the deal, and goes on to a real game", async ({ visit }) => {
  const page = await visit();
  await press(page, "New to Hearts? Learn in one hand");
  await expect(topic(page)).toHaveText("The aim");
  await expect(hand(page)).toHaveCount(13);
  await expect(legal(page)).toHaveCount(0);
  await expect(page.getByRole("log", { name: "Commentary" })).toContainText("Take as few points as you can.");

  // Without the coach it is an ordinary game. The lobby's offer leads back to it, with the coach.
  const address = page.url();
  await press(page, "Play on without the coach");
  await page.reload();
  await expect(legal(page)).toHaveCount(13);
  await expect(coach(page)).toHaveCount(0);
  await page.locator(".brand").click();
  await expect(page.locator(".old-game")).toBeVisible();
  await page.locator(".lesson-offer button").click();
  await expect(topic(page)).toHaveText("The aim");
  expect(page.url()).toBe(address);
  await page.reload();
  await press(page, "Next");
  await press(page, "Next");
  await expect(topic(page)).toHaveText("Passing");
  await inspect(page, "lesson");

  await resize(page, phone);
  const taught = new Set<string>();
  let tricksHeld = 0;
  let refused = false;
  for (let stop = await nextStop(page); stop.topic; stop = await nextStop(page)) {
    taught.add(stop.topic);
    expect(stop.cardsInView, stop.topic).toBe(true);
    if (stop.topic === "Taking a trick" && stop.trick === 4) tricksHeld++;
    if (stop.reading) {
      await page.keyboard.press("Enter");
      continue;
    }
    if (stop.hasIllegal && !refused) {
      await clickCard(page.locator('.hand [data-legal="false"]').first(), { force: true });
      await expect(page.locator('.instruction[data-objection="true"]')).toContainText(/must play|first|cannot lead/);
      await expect(openTrick(page)).toHaveCount(stop.trick);
      refused = true;
    }
    await moveOnce(page);
  }
  expect(tricksHeld).toBe(13);
  expect(refused).toBe(true);
  expect([...taught]).toEqual(
    expect.arrayContaining([
      "Passing",
      "The two of clubs",
      "Following suit",
      "Hearts are broken",
      "The queen",
      "The moon",
    ]),
  );

  await expect(coach(page)).toContainText(/of the 26 points|That is the moon/);
  await expect(result(page).getByRole("link", { name: "Replay" })).toBeVisible();
  await press(page, "Play a real game");
  await expect(legal(page)).toHaveCount(13);
  await expect(coach(page)).toHaveCount(0);

  // Another lesson would take that game's place, so the player is asked.
  await press(page, "How to play");
  await press(page, "Learn with a guided hand");
  await expect(page.getByRole("dialog")).toContainText("Your unfinished game against bots");
  await press(page, "Go on with it");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(legal(page)).toHaveCount(13);
  await expect(coach(page)).toHaveCount(0);
});
