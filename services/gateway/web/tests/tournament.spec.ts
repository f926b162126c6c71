import { expect } from "@playwright/test";
import { type Card, cardOf } from "../src/cards/card";
import type { Game } from "../src/gen/corazones/rating/v1/rating_pb";
import { en } from "../src/i18n/en";
import { button, downloaded, follow, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { hand, namesOf, result } from "./support/play";
import { verify } from "./support/process";
import { banner, caller, fromTheRight, playRound, situation, standings } from "./support/tournaments";

const names = ["Ana", "Bea", "Cid", "Dan", "Eva", "Fay"];
const spell = (card: Card) => `${en.ranks[card % 13]} of ${en.suits[Math.floor(card / 13)]}`;

/** What somebody's cards cost at their table and at the other, in a round of one hand. */
function holdingOf(name: string, games: Game[]) {
  const own = games.find(({ players }) => players.some((player) => player.name === name));
  const other = games.find((game) => game !== own);
  if (!own || !other) return undefined;
  const at = own.players.findIndex((player) => player.name === name);
  const [points = NaN, theirs = NaN] = [own, other].map((game) => game.hands[0]?.scores[at]?.points);
  return { own, other, at, points, theirs, percent: 50 + 50 * Math.sign(theirs - points) };
}

/** The standings, counted from the games' records alone. A round that was missed gives nothing. */
function count(rounds: Game[][]) {
  const lines = names.map((name) => {
    const held = rounds.flatMap((games) => holdingOf(name, games) ?? []);
    const sum = (of: "percent" | "points") => held.reduce((total, each) => total + each[of], 0);
    return { name, score: sum("percent") / rounds.length, points: sum("points"), played: held.length };
  });
  return lines.map((line) => ({ ...line, place: 1 + lines.filter(({ score }) => score > line.score).length }));
}

test("six people play a club's duplicate tournament, one of them arriving late", async ({ player, server }) => {
  const ana = await player("Ana");
  await follow(ana, "Clubs");
  await press(ana, "New club");
  await ana.getByLabel("Name", { exact: true }).fill("Thursdays");
  await press(ana, "Make the club");
  await press(ana, "Invite");
  const invitation = await ana.getByLabel("Invitation link").inputValue();
  await press(ana, "Close");

  await ana.getByRole("radio", { name: "Tournaments" }).check();
  await press(ana, "New tournament");
  await ana.getByLabel("Name", { exact: true }).fill("Winter pairs");
  await ana.getByRole("radio", { name: "Duplicate" }).check();
  await ana.getByLabel("Rounds", { exact: true }).fill("2");
  await ana.getByLabel("Number of hands").fill("1");
  await ana.getByRole("group", { name: "Time for a turn" }).getByRole("radio", { name: "5 min" }).check();
  await ana.getByRole("radio", { name: "No break" }).check();
  await inspect(ana, "new-tournament");
  await press(ana, "Make the tournament");
  await expect(ana.getByText("It takes you from a waiting table or a game against bots.")).toBeVisible();
  const address = ana.url();
  await press(ana, "Join");

  async function arrive(name: string, join: string) {
    const page = await player(name, invitation);
    await press(page, "Join the club");
    await page.getByRole("radio", { name: "Tournaments" }).check();
    await follow(page, /Winter pairs/);
    await press(page, join);
    await expect(standings(page).filter({ hasText: name })).toBeVisible();
    return page;
  }
  const early = [ana, ...(await Promise.all(names.slice(1, 5).map((name) => arrive(name, "Join"))))];
  await expect(standings(ana)).toHaveCount(5);
  await follow(early[1] ?? ana, "Leaderboard");
  await press(ana, "Start now");
  await ana.getByRole("dialog").getByRole("button", { name: "Start now" }).click();

  // Nobody clicks, wherever they were, and the cards are dealt.
  for (const page of early) await expect(hand(page)).toHaveCount(13);
  await expect(banner(ana)).toHaveText("Winter pairs Round 1 of 2");
  for (const name of ["Hint", "Pause"]) await expect(button(ana, name)).toHaveCount(0);
  await inspect(ana, "tournament-table");

  const fay = await arrive("Fay", "Join late");
  await expect(situation(fay)).toContainText("You have no seat in this round");

  // One table ends while the other has not begun to play.
  const first = early.filter((page) => page.url() === ana.url());
  await Promise.all(first.map((page) => playRound(page, 1, fromTheRight)));
  await expect(result(ana)).toContainText("open when the round’s last table ends");
  await expect(result(ana).getByRole("button")).toHaveCount(0);
  await expect(situation(fay)).toContainText("Round 1 is in play, at 1 table.");
  const tables = fay.getByRole("region", { name: "Tables" });
  await expect(tables.getByText("In play")).toHaveCount(1);
  await expect(tables).toContainText("nobody can watch");
  await expect(tables.locator("a, strong")).toHaveCount(0);
  await inspect(fay, "sealed-round");
  await Promise.all(early.filter((page) => !first.includes(page)).map((page) => playRound(page, 1)));

  const all = [...early, fay];
  for (const page of all) await expect(banner(page)).toContainText("Round 2 of 2");
  await expect(hand(fay)).toHaveCount(13);
  const dealtToFay = await namesOf(hand(fay));
  await Promise.all(all.map((page) => playRound(page, 2, page.url() === fay.url() ? fromTheRight : undefined)));

  await press(fay, "Check this deal");
  await expect(fay.getByRole("dialog")).toContainText("The round was fair.");
  await expect(fay.getByRole("dialog").getByRole("img", { name: "True:" })).toHaveCount(9);
  await expect(fay.getByRole("dialog").getByRole("img", { name: "False:" })).toHaveCount(0);
  expect(verify(await downloaded(fay, "Download the round"))).toContain("seed");
  await press(fay, "Close");

  const api = await caller(server, "Ana", "login");
  const tournamentId = address.split("/").at(-1);
  const recordsOf = async (round: number) => {
    const { tables } = await api.tournaments.listRoundTables({ tournamentId, round });
    const read = () => Promise.all(tables.map(({ tableId }) => api.ratings.getGame({ tableId })));
    await expect(read).toPass();
    return (await read()).flatMap(({ game }) => game ?? []);
  };
  const rounds = [await recordsOf(1), await recordsOf(2)];
  const expected = count(rounds);
  expect(expected.map(({ played }) => played)).toEqual([2, 2, 2, 2, 2, 1]);

  await follow(ana, "To the standings");
  await expect(situation(ana)).toContainText(/won the tournament|share first place/);
  const lines = expected.map(({ place, name, score, points, played }) => ({
    shown: `${place}${name}${played} round${played > 1 ? "s" : ""}, card points: ${points}${score.toFixed(1)}%`,
    csv: `${place},${name},${score},${points},${played},active,false`,
  }));
  const shown = await standings(ana).allTextContents();
  expect([...shown].sort()).toEqual(lines.map((line) => line.shown).sort());
  expect(shown.map((line) => line[0])).toEqual(expected.map(({ place }) => String(place)).sort());
  expect((await downloaded(ana, "Download CSV")).trim().split(/\r?\n/)).toEqual([
    "place,name,score,card_points,rounds_played,state,program",
    ...shown.map((text) => lines.find((line) => line.shown === text)?.csv),
  ]);
  await inspect(ana, "tournament-finished");

  const held = holdingOf("Fay", rounds[1] ?? []);
  if (!held) throw new Error("Fay has no game in the second round.");
  await follow(fay, "Hand 1");
  await expect(fay.locator(".dealt li")).toHaveCount(13);
  expect(await namesOf(fay.locator(".dealt li"))).toEqual(dealtToFay);
  const holders = fay.getByRole("region", { name: "Who held them" }).locator("tbody tr");
  expect((await holders.allTextContents()).sort()).toEqual(
    [
      `Fay${held.points}${held.percent.toFixed(1)}%`,
      `${held.other.players[held.at]?.name}${held.theirs}${(100 - held.percent).toFixed(1)}%`,
    ].sort(),
  );
  const boards = fay.locator(".paired .board");
  await expect(boards).toHaveCount(2);
  for (const step of ["Next trick", "Next trick", "Step forward", "Step forward", "Step forward"])
    await press(fay, step);
  for (const [i, game] of [held.own, held.other].entries()) {
    const secondTrick = game.hands[0]?.plays.slice(4, 8).flatMap(({ card }) => (card ? spell(cardOf(card)) : []));
    await expect.poll(() => namesOf(boards.nth(i).locator(".trick li"))).toEqual(secondTrick);
  }
  await inspect(fay, "hand-comparison");

  await ana.getByRole("region", { name: "Standings" }).locator("a.name").first().click();
  await expect(ana.locator("section", { hasText: "Tournaments won" })).toContainText("Winter pairs");
  // A club's games are private, and so are not all in the winner's history as Ana sees it.
  await follow(ana, "Profile");
  await follow(ana, /Tournament, round 2/);
  await expect(ana.getByRole("link", { name: "Winter pairs Round 2 of 2" })).toBeVisible();
});
