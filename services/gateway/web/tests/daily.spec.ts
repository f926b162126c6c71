import { expect, type Page } from "@playwright/test";
import { DailyState, TournamentService } from "../src/gen/corazones/tournament/v1/tournament_pb";
import { button, enter, follow, press, saveRecoveryCode, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { userIdOf } from "./support/lobby";
import { wide } from "./support/names";
import { withoutSocket } from "./support/no-socket";
import { byMouse, hand, legal, moveOnce, namesOf, play, result } from "./support/play";
import { answer } from "./support/unary";

const panel = (page: Page) => page.locator(".daily");
const namesIn = (page: Page, table: string) => page.getByRole("table", { name: table }).locator(".name");

test("one person finishes the daily deal, and a guest with the same cards gives it up", async ({ player, visit }) => {
  const ana = await player("Ana");
  await expect(panel(ana)).toContainText("Next deal in");
  await press(ana, "Play today’s deal");
  await expect(legal(ana)).toHaveCount(13);
  const cards = await namesOf(hand(ana));
  await expect(ana.locator(".facts")).toHaveText("Hand 1 of 4Daily deal");
  await expect(button(ana, "Hint")).toHaveCount(0);
  await moveOnce(ana);

  // Another game against bots sets it aside, and neither costs the other.
  await follow(ana, "Play");
  await press(ana, "Play against bots");
  await expect(button(ana, "Hint")).toBeVisible();
  await follow(ana, "Play");
  await press(ana, "Continue your deal");
  await play(ana, byMouse);
  const total = await result(ana).locator('[data-own="true"] strong').innerText();
  await expect(result(ana)).toContainText(new RegExp(`Your result: ${total} points?, place 1 of 1`));
  await expect(ana.getByLabel("Share it")).toHaveValue(
    new RegExp(`^♥ Corazones · Daily deal [\\d-]{10}: ${total} points?, place 1 of 1\\. http\\S+#/daily$`),
  );
  await expect(result(ana)).toContainText("Streak: 1 day");
  await expect(button(ana, "Rematch")).toHaveCount(0);
  await inspect(ana, "daily-result");

  const guest = await visit();
  await press(guest, "Play the daily deal");
  await expect(legal(guest)).toHaveCount(13);
  expect(await namesOf(hand(guest))).toEqual(cards);
  await follow(guest, "Play");
  await expect(panel(guest)).toContainText("Guests are not ranked");
  await expect(namesIn(guest, "Everybody")).toHaveText(["Ana"]);
  await expect(guest.getByRole("link", { name: "Replay: Ana" })).toHaveCount(0);
  await inspect(guest, "daily-front-page");
  await press(guest, "Continue your deal");
  await press(guest, "Leave the game");
  await expect(guest.getByRole("dialog")).toContainText("Leaving uses it up");
  await press(guest, "Leave the game");
  await expect(panel(guest)).toContainText("that was your try");
  await follow(guest, "Replay: Ana");
  await expect(guest.locator(".replay [role=status]")).toContainText("Hand 1 of 4");
});

test("friends come first, and earlier days have their results", async ({ player }) => {
  withoutSocket();
  const ana = await player("Ana");
  const row = (name: string, place: number) => ({ userId: name, name, place, total: place * 3, tableId: name });
  const ownResult = { ...row("Ana", 30), userId: await userIdOf(ana) };
  const now = BigInt(Math.floor(Date.now() / 1000));
  await answer(ana, TournamentService.method.getDaily, ({ date }) =>
    date
      ? { date, endTime: { seconds: now - 60n }, results: [row("Elena", 1)], resultCount: 1 }
      : {
          date: "2027-03-01",
          endTime: { seconds: now + 5400n },
          results: [row(wide("A"), 1), row("Carla", 2), row("Dario", 3)],
          resultCount: 40,
          friendResults: [row("Bruno", 12), row("Marta", 35)],
          ownState: DailyState.FINISHED,
          ownResult,
          streak: 6,
        },
  );
  await follow(ana, "All results, and earlier days");
  await expect(ana.locator(".ranking .name")).toHaveText(["Bruno", "Ana", "Marta", wide("A"), "Carla", "Dario", "Ana"]);
  await expect(ana.getByText(/^Next deal in 1 h \d+ min$/)).toBeVisible();
  await expect(ana.getByLabel("Share it")).toHaveValue(/90 points, place 30 of 40\. Streak: 6 days\./);
  await inspect(ana, "daily");

  await follow(ana, "The day before");
  await expect(ana.getByRole("heading", { name: "February 28, 2027" })).toBeVisible();
  await expect(ana.getByText("You did not play on this day.")).toBeVisible();
  await expect(ana.getByRole("link", { name: "Replay: Elena" })).toBeVisible();
});

test.describe("without the club role", () => {
  test.use({ flags: ["account", "lobby", "table", "rating", "gateway"] });

  test("nothing of it is offered, and no error is shown", async ({ visit }) => {
    const page = await visit();
    await expect(button(page, "Play now against bots")).toBeVisible();
    await expect(button(page, "Play the daily deal")).toHaveCount(0);
    await enter(page, "Ana");
    await saveRecoveryCode(page);
    await expect(page.getByText("No tables here yet")).toBeVisible();
    await expect(page.locator("header nav a")).toHaveText(["Play", "Leaderboard", "Friends", "Profile"]);
    await expect(page.locator(".daily, .notice, .failure")).toHaveCount(0);
  });
});
