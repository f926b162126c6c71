import { expect, type Page } from "@playwright/test";
import { EndReason, Seat, StopCause } from "../src/gen/corazones/game/v1/game_pb";
import { LobbyService, Presence } from "../src/gen/corazones/lobby/v1/lobby_pb";
import { RatingService } from "../src/gen/corazones/rating/v1/rating_pb";
import { button, follow, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { expectWideNamesToFit, wide } from "./support/names";
import { withoutSocket } from "./support/no-socket";
import { changes, expert, hand, person, recorded, standings } from "./support/records";
import { answer } from "./support/unary";

const { NORTH, EAST, SOUTH, WEST } = Seat;
const { getGame, getProfile, listGames, listLeaders } = RatingService.method;

const open = (page: Page, hash: string) => page.evaluate((to) => location.assign(to), hash);
const idOf = (page: Page): Promise<string> =>
  page.evaluate(() => JSON.parse(localStorage.getItem("corazones.session.v1") ?? "").userId);

const players = ["A", "B", "C", "D"].map((last, i) => person(NORTH + i, wide(last)));
const cutShort = recorded({
  players: [...players.slice(0, 3), { seat: WEST }],
  reason: EndReason.CUT_SHORT,
  rated: true,
  stop: { cause: StopCause.LEFT, seats: [NORTH] },
  standings: standings(EAST, SOUTH, WEST),
  ratingChanges: [...changes(0, -31, -28), { seat: WEST }],
});

test("a game that was cut short has forfeits and a reason, and no winner", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  const stats = { games: 12, forfeits: 2, hands: 9, pointsPerHand: -1.25 };
  await answer(page, getProfile, () => ({ profile: { name: wide("B"), stats } }));
  await answer(page, listGames, () => ({ games: [cutShort, recorded({ tableId: "other", players, practice: true })] }));
  await answer(page, getGame, () => ({ game: cutShort }));
  await open(page, `#/player/id-${wide("B")}`);
  const row = page.locator(".history a:first-child").first();
  await expect(row).toContainText("Forfeited · Unfinished · Rated");
  await expect(row).toContainText("−31");
  await expect(page.locator(".figures")).toContainText(/2 forfeited.*−1\.2/);
  await expectWideNamesToFit(page);
  await inspect(page, "history");

  await row.click();
  await expect(page.getByRole("heading", { name: "No winner" })).toBeVisible();
  await expect(page.getByText("left the game.")).toBeVisible();
  await expect(page.getByText("the others forfeited too early")).toBeVisible();
  await expect(page.locator(".standings .place")).toHaveCount(0);
  await expect(page.locator(".standings tbody tr")).toHaveText([
    /−10\s*1500 ±0$/,
    /Forfeited.*−31$/,
    /−28$/,
    /Deleted playerForfeited50\s*$/,
  ]);
  await expectWideNamesToFit(page);
  await inspect(page, "cut-short");
});

test("a replay marks a moon, and names whoever played each hand", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  const substitutions = [{ player: players[1], replaced: expert(EAST), handNumber: 2 }];
  await answer(page, getGame, () => ({ game: recorded({ players, substitutions, hands: [hand(1), hand(2, EAST)] }) }));
  await open(page, "#/game/game");
  const [replay, moon] = [page.locator(".replay"), page.locator(".replay").getByRole("img", { name: "Shot the moon" })];
  await expect(replay).toContainText("Levante");
  await expect(moon).toHaveCount(0);
  await press(page, "Next hand");
  await expect(page.locator(".open-hand", { has: page.getByRole("img", { name: "Shot the moon" }) })).toContainText(
    wide("B"),
  );
  await replay.getByRole("slider").press("End");
  await expect(replay.getByRole("status")).toContainText("shot the moon!");
  await expect(page.locator(".game-notes")).toContainText(/in place of .Levante. from hand 2/);
  await expectWideNamesToFit(page);
  await inspect(page, "replay-moon");
});

test("the deal check raises no alarm over another device's cut, and claims no proof", async ({ player }) => {
  withoutSocket();
  const [page, game] = [await player("Ana"), recorded()];
  const seen = {
    tableId: "game",
    seat: NORTH,
    commitment: Buffer.from(game.commitment).toString("hex"),
    cut: "ab",
    hands: {},
  };
  await page.evaluate((witness) => localStorage.setItem("corazones.witness.v1", witness), JSON.stringify([seen]));
  await answer(page, getGame, () => ({ game }));
  await open(page, "#/game/game");
  await press(page, "Check this deal");
  await expect(page.getByRole("dialog")).toContainText("this browser’s cut was not used");
  await expect(page.getByRole("dialog").getByRole("img", { name: "False:" })).toHaveCount(0);
  await inspect(page, "deal-check-two-devices");
});

test("Back returns to the same place in a long list", async ({ player }) => {
  withoutSocket();
  const page = await player("Ana");
  const userId = await idOf(page);
  await answer(page, getGame, () => ({ game: recorded() }));
  await answer(page, listGames, ({ pageToken }) => ({
    games: Array.from({ length: 20 }, (_, i) => recorded({ tableId: `game${pageToken}-${i}`, hands: [] })),
    nextPageToken: `${pageToken}+`,
  }));
  await follow(page, "Profile");
  await press(page, "Show more");
  const rows = page.locator(".history a:first-child");
  await rows.nth(33).click();
  await expect(page.getByRole("heading", { name: "Replay" })).toBeInViewport();
  const reloaded = page.waitForResponse(
    (response) => response.url().endsWith("/ListGames") && !!response.request().postData()?.includes("+"),
  );
  await page.goBack();
  await reloaded;
  await expect(rows.nth(33)).toBeInViewport();
  await expect(rows).toHaveCount(40);

  await answer(page, listLeaders, ({ friends }) => ({ leaders: friends ? [{ rank: 1, userId, name: "Ana" }] : [] }));
  await follow(page, "Leaderboard");
  await page.getByRole("radio", { name: "Friends" }).check();
  await page.getByRole("table").getByRole("link", { name: "Ana" }).click();
  await expect(rows).toHaveCount(20);
  await page.goBack();
  await expect(page.getByRole("radio", { name: "Friends" })).toBeChecked();
});

test("only somebody who is online and not blocked can be challenged", async ({ player }) => {
  withoutSocket();
  const names = ["A", "B", "C"].map(wide);
  const others = await Promise.all(names.map((name) => player(name)));
  const [online, offline, blocked] = await Promise.all(others.map(idOf));
  const page = await player("Ana");
  const challenges = page.getByRole("button", { name: /^Challenge/ });

  await open(page, `#/player/${blocked}`);
  await expect(challenges).toHaveCount(1);
  await expect(page.getByText("No public games yet.")).toBeVisible();
  await press(page, `Block: ${names[2]}`);
  await press(page, "Block");
  await expect(page.getByText("Blocked by you")).toBeVisible();
  await expect(challenges).toHaveCount(0);

  // A real player counts as online for some time after their last stream closes.
  await answer(page, LobbyService.method.getPresence, ({ userId }) => ({
    presence: userId === offline ? Presence.OFFLINE : Presence.ONLINE,
  }));
  await answer(page, getProfile, ({ userId }) => ({ profile: { userId, name: names[1], stats: { games: 3 } } }));
  await open(page, `#/player/${offline}`);
  await expect(page.getByText("Offline")).toBeVisible();
  await expect(page.getByText("This player’s games are private.")).toBeVisible();
  await expect(challenges).toHaveCount(0);
  await inspect(page, "profile-offline");

  const leaders = [online, offline, blocked].map((userId, i) => ({
    rank: i + 1,
    userId,
    name: names[i],
    rating: { value: 1600, games: 20 },
  }));
  await answer(page, listLeaders, () => ({ leaders }));
  await follow(page, "Leaderboard");
  await expect(page.locator("tbody tr")).toHaveText([/Online/, /Offline/, /Blocked by you/]);
  await expect(challenges).toHaveCount(1);
  await expect(button(page, `Challenge: ${names[0]}`)).toBeVisible();
  await expectWideNamesToFit(page);
  await inspect(page, "leaders-presence");
});
