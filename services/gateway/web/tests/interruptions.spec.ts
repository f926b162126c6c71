// Pauses, latecomers and deleted accounts at a table in play.
import { Code } from "@connectrpc/connect";
import { expect, type Page } from "@playwright/test";
import { Seat } from "../src/gen/corazones/game/v1/game_pb";
import { button, follow, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { withoutSocket } from "./support/no-socket";
import { clickCard, hand, legal, namesOf, passButton } from "./support/play";
import { againstBots, EAST, inSeconds, myTurn, SOUTH, seats, seatsWith, snapshotOf } from "./support/scene";
import { refuseCalls, scriptTable, update, updateTo } from "./support/script";

const bulletins = (page: Page) => page.locator(".bulletins");

test("one friend pauses and the other resumes, with the picked cards still picked", async ({ player }) => {
  const ana = await player("Ana");
  await press(ana, "New table");
  await ana.getByRole("radio", { name: "5 min" }).check();
  await press(ana, "Open the table");
  const ben = await player("Ben", await ana.getByLabel("Invitation link").inputValue());
  await ana.getByRole("heading", { name: "Waiting for 2 more players" }).waitFor();
  await press(ana, "Start with bots");
  for (const page of [ana, ben]) await press(page, "I’m ready");
  await expect(legal(ana)).toHaveCount(13);
  for (const i of [0, 1, 2]) await clickCard(legal(ana).nth(i));
  const picked = ana.locator('.hand [aria-pressed="true"]');
  const cards = await namesOf(picked);

  await press(ana, "Pause");
  await expect(bulletins(ben)).toContainText(/Ana. has paused the game/);
  await expect(legal(ben)).toHaveCount(0);
  await expect(bulletins(ana)).toContainText("You have paused the game.");
  await inspect(ana, "paused");
  await clickCard(hand(ana).last(), { force: true });
  await follow(ana, "Leaderboard");
  await follow(ana, /Back to your table/);

  await press(ben, "Resume");
  await expect(ana.getByText(/Ben. has resumed the game. You have 1[34]:\d\d left for pauses./)).toBeVisible();
  await expect(passButton(ana)).toBeEnabled();
  expect(await namesOf(picked)).toEqual(cards);
});

test("a card that a pause overtook goes back to the hand, and a pause that runs out says so", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send, plays } = await scriptTable(page);
  await send({ ...snapshotOf({ pausable: true }), prompt: myTurn });
  await press(page, "Pause");
  await expect(page.getByText("You have used your 15 minutes of pauses.")).toBeVisible();

  await clickCard(legal(page));
  await expect.poll(() => plays.length).toBe(1);
  const pause = { seat: EAST, endTime: inSeconds(890) };
  await send(updateTo({ pause }, { case: "gamePaused", value: { seat: EAST } }));
  await expect(bulletins(page)).toHaveText(/Elias. has paused the game.*1[34]:\d\d$/);
  await send({ ...update({ case: "gameResumed", value: { pausedBy: EAST } }), prompt: myTurn });
  await expect(page.getByText("The pause has run out")).toBeVisible();
  await expect(legal(page)).toHaveCount(1);
  expect(plays).toHaveLength(1);

  await refuseCalls(page, "PlayCard", Code.FailedPrecondition, "NOT_YOUR_TURN");
  await Promise.all([page.waitForResponse("**/PlayCard"), clickCard(legal(page))]);
  await expect(legal(page)).toHaveCount(1);
  expect(await page.getByText("It is not your turn.").count()).toBe(0);
});

test("everybody sees who joins, and the sheet marks the points that came with the seat", async ({ player }) => {
  withoutSocket();
  const page = await player("Leo");
  const { send } = await scriptTable(page);
  const userId = await page.evaluate(() => JSON.parse(localStorage.getItem("corazones.session.v1") ?? "").userId);
  const scoreSheet = [{ scores: seats.map((seat) => ({ seat, points: 6, total: 6 })) }];
  await send(
    snapshotOf({ seat: Seat.UNSPECIFIED, players: againstBots, scoreSheet, seats: seatsWith({}, { moves: 14 }) }),
  );

  await send(update({ case: "seatPromised", value: { seat: EAST, nextPlayer: { seat: EAST, name: "Leo", userId } } }));
  await expect(bulletins(page)).toHaveText(/You play from the next hand, in place of .Levante/);
  await expect(button(page, "Leave the game")).toBeVisible();
  await send(update({ case: "seatPromised", value: { seat: EAST } }));
  await expect(page.getByText("has given the seat back")).toBeVisible();

  const lucia = { seat: EAST, name: "Lucía", userId: "lucia" };
  await send(update({ case: "seatPromised", value: { seat: EAST, nextPlayer: lucia } }));
  await expect(bulletins(page)).toHaveText(/Lucía. takes over from .Levante. at the next hand/);
  await send(update({ case: "substitution", value: { player: lucia, replaced: againstBots[1], handNumber: 2 } }));
  await expect(page.locator(".plate.right .name")).toHaveText("Lucía");
  await expect(bulletins(page)).toBeEmpty();
  await expect(page.locator(".sheet tbody td")).toHaveText(["6", "6*", "6", "6"]);
  await expect(page.locator(".sheet caption")).toHaveText(/Lucía. joined at hand 2/);
  await inspect(page, "latecomer");

  await send(update({ case: "playerDeleted", value: { seat: SOUTH } }));
  await expect(page.locator(".plate.bottom .name")).toHaveText("Deleted player");
  await expect(page.locator(".table-page")).not.toContainText("Sofía");

  await send(snapshotOf({ handNumber: 2, seats: seatsWith({ [SOUTH]: { moves: 0, total: 6 } }, { moves: 14 }) }));
  await expect(bulletins(page)).toHaveText("You are in the game now. Your seat came with 6 points.");
});
