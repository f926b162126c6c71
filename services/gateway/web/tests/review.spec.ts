import { expect, type Page } from "@playwright/test";
import { Seat } from "../src/gen/corazones/game/v1/game_pb";
import { RatingService } from "../src/gen/corazones/rating/v1/rating_pb";
import { Verdict } from "../src/gen/corazones/rating/v1/review_pb";
import { button, follow, press, test } from "./support/fixtures";
import { desktop, inspect, phone, resize } from "./support/inspect";
import { expectWideNamesToFit, wide } from "./support/names";
import { withoutSocket } from "./support/no-socket";
import { byMouse, clickCard, hand, legal, moveOnce, namesOf, passButton, play, result } from "./support/play";
import { hand as handRecord, person, recorded } from "./support/records";
import { refuseForNow } from "./support/script";
import { answer, answerStream } from "./support/unary";

const { getGame, getProfile, listPuzzles, watchReview } = RatingService.method;
const said = (page: Page) => page.locator(".said");
const options = (page: Page) => page.locator(".options li");

/** Each inspection takes seconds, so screens that repeat the parts of others get one only for their pictures. */
const picture = (page: Page, screen: string) => process.env.SCREENSHOTS && inspect(page, screen);

/** Takes a hint on a phone, where its reason must leave every card where it was, and uncovered. */
async function expectReason(page: Page, move: string): Promise<void> {
  await resize(page, phone);
  const before = await page.locator(".hand").boundingBox();
  await press(page, "Hint");
  const reason = page.locator(".hint-reason p");
  await expect(reason).toContainText(`${move} the `);
  expect(await page.locator(".hand").boundingBox()).toEqual(before);
  const covered = await reason.evaluate((text) => {
    const { top, bottom, left, right } = text.getBoundingClientRect();
    return [...document.querySelectorAll(".hand .face, .trick:not(.swept) .face")]
      .map((face) => face.getBoundingClientRect())
      .filter((face) => face.top < bottom && face.bottom > top && face.left < right && face.right > left);
  });
  expect(covered).toEqual([]);
  await picture(page, `hint-${move}`);
  await resize(page, desktop);
}

async function passThree(page: Page): Promise<void> {
  await expect(legal(page)).toHaveCount(13);
  for (const at of [0, 1, 2]) await clickCard(hand(page).nth(at));
  await passButton(page).click();
}

test("a game's hints give reasons, and its decisions are reviewed and tried again", async ({ player, visit }) => {
  withoutSocket();
  const page = await player("Ana");
  await press(page, "New table");
  await page.getByRole("radio", { name: "5 min" }).check();
  await page.getByRole("radio", { name: "After set hands" }).check();
  await page.getByLabel("Number of hands").fill("1");
  await press(page, "Open the table");
  await press(page, "Start with bots");
  await expect(legal(page)).toHaveCount(13);
  const dealt = await namesOf(hand(page));
  await expectReason(page, "Passing");
  await passButton(page).click();
  await expect(page.locator(".hint-reason")).toHaveCount(0);

  await expect(page.getByRole("button", { name: "passed to you" })).toHaveCount(3);
  await play(page, byMouse, legal(page).nth(1));
  const [held, allowed] = [await namesOf(hand(page)), await namesOf(legal(page))];
  await expectReason(page, "Playing");
  await moveOnce(page);
  await expect(page.locator(".hint-reason")).toHaveCount(0);
  await play(page, byMouse);
  const gameLink = await result(page).getByRole("link", { name: "Replay" }).getAttribute("href");

  await test.step("the profile offers to review the game", async () => {
    await follow(page, "Profile");
    await press(page, "Review your latest unreviewed game");
    await expect(page.locator(".improvement")).toContainText("over 1 reviewed game; it takes 10");
    await expect(page.locator(".improvement button")).toHaveCount(0);
    await expect(page.locator(".history").getByRole("link", { name: "Review" })).toBeVisible();
    await page.goBack();
  });

  await test.step("the review has the pass, and every legal card of the first choice", async () => {
    await follow(page, "Review");
    await expect(page.locator(".review-hands")).toContainText("Played well, these cards take");
    await expect(said(page)).toContainText("Passing the ");
    await expect(page.locator('.options [data-chosen="true"] .face')).toHaveCount(3);
    do await press(page, "Step forward");
    while ((await options(page).count()) === 0);
    expect((await namesOf(options(page))).sort()).toEqual([...allowed].sort());
    await expect(page.locator('.options [data-chosen="true"]').getByRole("img")).toHaveAccessibleName(allowed[0] ?? "");
    await picture(page, "review-played");
  });

  await test.step("trying again shows only what the seat saw, and judges the move alike", async () => {
    const verdict = await said(page).innerText();
    await page.locator(".decision").getByRole("link", { name: "Try again" }).click();
    await expect(legal(page)).toHaveCount(allowed.length);
    expect([await namesOf(hand(page)), await namesOf(legal(page))]).toEqual([held, allowed]);
    await expect(page.locator(".open-hand, .options, .verdict")).toHaveCount(0);
    await clickCard(legal(page).first());
    await expect(said(page)).toHaveText(verdict, { useInnerText: true });
    await expect(said(page)).toBeFocused();
    await inspect(page, "try-again");
    await press(page, "Try another move");
    await expect(legal(page)).toHaveCount(allowed.length);
    await follow(page, "Review");
    await expect(said(page)).toHaveText(verdict, { useInnerText: true });
  });

  await test.step("a puzzle is answered, and then none is due", async () => {
    // Whether the game has a mistake depends on its deal.
    const [, , tableId, seat] = new URL(page.url()).hash.split("/");
    const puzzles = [{ tableId, seat: Number(seat), handNumber: 1, playNumber: 0 }];
    await answer(page, listPuzzles, () => ({ puzzles: puzzles.splice(0), dueCount: 1 }));
    await follow(page, "Puzzles");
    await passThree(page);
    expect(await namesOf(hand(page))).toEqual(dealt);
    await expect(said(page)).toContainText("Passing the ");
    await picture(page, "puzzle");
    await press(page, "Next puzzle");
    await expect(page.getByText("You have no puzzles to solve.")).toBeVisible();
    await picture(page, "no-puzzles");
  });

  await test.step("a visitor with the game's link reviews it and tries a move", async () => {
    const visitor = await visit({ url: new URL(gameLink ?? "", page.url()).href });
    await visitor.getByRole("navigation", { name: "Review" }).getByRole("link", { name: "Ana" }).click();
    await visitor.locator(".decision").getByRole("link", { name: "Try again" }).click();
    await passThree(visitor);
    await expect(said(visitor)).toContainText("Passing the ");
  });
});

test("a review waits for a busy server, and leads to the mistakes that are the player's own", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  const players = ["A", "B", "C", "D"].map((last, i) => person(Seat.NORTH + i, wide(last)));
  const scored = (...totals: number[]) => totals.map((total, i) => ({ seat: Seat.NORTH + i, total }));
  const hands = [
    { ...handRecord(1), scores: scored(3, 0, 17, 6) },
    { ...handRecord(2, Seat.WEST), scores: scored(29, 26, 43, 6) },
  ];
  const decision = (handNumber: number, playNumber: number, cost: number, verdict: Verdict, byBot = false) => {
    const [chosen, best] = [playNumber - 1, playNumber + 3].map((at) => [hands[handNumber - 1]?.plays[at]?.card ?? {}]);
    const options = [{ cards: best }, { cards: chosen, cost, queenChance: cost / 13 }];
    return { handNumber, playNumber, cost, verdict, byBot, chosen, best, options };
  };
  const review = {
    seat: Seat.NORTH,
    decisions: [
      decision(1, 5, 2, Verdict.MISTAKE),
      decision(1, 9, 9, Verdict.BLUNDER, true),
      decision(1, 17, 0, Verdict.GOOD),
      decision(2, 13, 6, Verdict.BLUNDER),
    ],
    hands: [
      { handNumber: 1, expectedPoints: 4, cost: 11, points: 3 },
      { handNumber: 2, expectedPoints: 5, cost: 6, points: 13 },
    ],
  };
  await answer(page, getGame, () => ({ game: recorded({ players, hands }) }));
  await answerStream(page, watchReview, () => ({ messages: [{ progress: 0.5 }, { review }], whole: true }));
  const makeRoom = await refuseForNow(page, "WatchReview", 8, "TOO_MANY_REVIEWS");
  await page.evaluate(() => location.assign("#/review/game/1"));
  await expect(page.getByText("The server is busy with other reviews.")).toBeVisible();
  makeRoom();

  await expect(page.locator(".costliest .verdict")).toHaveText([/^Blunder.* 6\.0 /, /^Mistake.* 2\.0 /]);
  await expect(page.locator(".figure")).toContainText("4.0 points a hand");
  await expect(page.locator(".review-hands li")).toHaveText([
    /3 points.*take 4\.0.*decisions added 2\.0.*others made in this seat added 9\.0.*Good luck saved 12\.0/,
    /13 points.*Bad luck added 2\.0.*a moon counts/,
  ]);
  await expect(page.locator(".turning-points li")).toHaveText([
    /Mistake/,
    /Blunder/,
    /shot the moon/,
    /takes the lead/,
  ]);
  await page.locator(".plot .flag").first().click();
  await expect(said(page)).toContainText("Mistake");
  await expect(said(page)).toBeInViewport();
  for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowRight");
  await expect(said(page)).toContainText("A bot made this move");
  await press(page, "Previous mistake");
  await press(page, "Next mistake");
  await expect(page.locator(".replay").getByRole("status")).toContainText("Hand 2 · Trick 4");
  await expect(button(page, "Next mistake")).toBeDisabled();
  await expectWideNamesToFit(page);
  await inspect(page, "review");

  const reviewHistory = [5, 6, 4, 5, 5, 3, 2, 4, 3, 3].map((costPerHand) => ({ costPerHand, hands: 4 }));
  await answer(page, getProfile, () => ({ profile: { userId: "id-Bea", name: "Bea", reviewHistory } }));
  await page.evaluate(() => location.assign("#/player/id-Bea"));
  await expect(page.locator(".improvement")).toContainText("Improving: over 10 reviewed games");
  await expect(page.getByRole("img", { name: "Graph of the cost a hand, from 5.0 to 3.0" })).toBeVisible();
  await picture(page, "improvement");
});
