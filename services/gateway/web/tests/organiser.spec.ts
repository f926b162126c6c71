import { expect, type Page } from "@playwright/test";
import { Format } from "../src/gen/corazones/tournament/v1/tournament_pb";
import { button, follow, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { host, notice, setHidden } from "./support/lobby";
import { wide } from "./support/names";
import { withoutSocket } from "./support/no-socket";
import { hand, result } from "./support/play";
import { banner, caller, playRound, situation, standings } from "./support/tournaments";
import { loseReplies } from "./support/unary";

const awkward = `<b>كأس</b> ${"W".repeat(45)}`;

async function confirm(page: Page, name: string, yes = name): Promise<void> {
  await press(page, name);
  await page.getByRole("dialog").getByRole("button", { name: yes, exact: true }).click();
}

test("an organiser changes a knockout, removes an entrant, starts it and ends it early", async ({ player, server }) => {
  withoutSocket();
  const ana = await player("Ana", `${server.url}#/tournaments`);
  await press(ana, "New tournament");
  await ana.getByLabel("Name", { exact: true }).fill("Cup");
  await ana.getByRole("radio", { name: "Knockout" }).check();
  await ana.getByLabel("Number of hands").fill("1");
  await ana.getByRole("group", { name: "Time for a turn" }).getByRole("radio", { name: "5 min" }).check();
  await ana.getByRole("radio", { name: "15 min" }).check();
  await ana.getByRole("radio", { name: "At a time" }).check();
  await ana.getByLabel("Date and time").fill("2020-01-01T20:00");
  await press(ana, "Make the tournament");
  await expect(ana.getByRole("alert")).toContainText("start");
  await ana.getByRole("radio", { name: "When I say" }).check();
  await loseReplies(ana, "CreateTournament", 1);
  await press(ana, "Make the tournament");
  await press(ana, "Start now");
  await expect(notice(ana)).toHaveText("It needs at least 2 entrants to start.");

  await press(ana, "Change");
  await ana.getByLabel("Name", { exact: true }).fill(awkward);
  await ana.getByRole("radio", { name: "At a time" }).check();
  await ana.getByLabel("Date and time").fill(new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16));
  await press(ana, "Save");
  await expect(ana.getByRole("heading", { level: 1 })).toHaveText(awkward);
  await expect(ana.getByRole("timer")).toContainText("days");
  await press(ana, "Join");

  const address = ana.url();
  const tournamentId = address.split("/").at(-1);
  const [bea, cid] = await Promise.all([player("Bea"), player("Cid", address)]);
  // The reply that was lost has made no second tournament.
  await expect(bea.getByRole("link", { name: awkward })).toBeVisible();
  await expect(bea.locator(".tournaments > li")).toHaveCount(1);
  await bea.getByRole("link", { name: awkward }).click();
  for (const page of [bea, cid]) await press(page, "Join");
  await press(cid, "Withdraw");
  await cid.getByRole("button", { name: /^Join/ }).click();
  const others = await Promise.all(["Dan", wide("1"), "Eva"].map((name) => caller(server, name)));
  for (const { tournaments } of others) await tournaments.joinTournament({ tournamentId });
  await expect(standings(ana)).toHaveCount(6);
  await inspect(ana, "tournament-open");
  await confirm(ana, "Remove: Eva", "Remove");
  await expect(standings(bea)).toHaveCount(5);

  // A round takes Bea from a waiting table, in a hidden tab, and calls her.
  await follow(bea, "Play");
  await host(bea);
  await setHidden(bea, true);
  await confirm(ana, "Start now");
  await expect(bea).toHaveTitle(/Your round is starting|Your turn/);
  await setHidden(bea, false);
  await expect(banner(bea)).toContainText("Round 1 of 2");

  // Once she has walked away, not even a reload takes her back.
  await banner(bea).getByRole("link").click();
  await bea.reload();
  await expect(situation(bea)).toContainText("Your game is in play.");
  await expect(bea).toHaveURL(address);
  await follow(bea, "Back to your table");

  await press(ana, "Leave the game");
  await expect(ana.getByRole("dialog")).toContainText("you are knocked out");
  await press(ana, "Leave the game");
  await expect(ana).toHaveURL(address);
  for (const { tournaments, lobby } of others.slice(0, 2)) {
    const ownTableId = async () => (await tournaments.getTournament({ tournamentId })).tournament?.ownTableId;
    await expect.poll(ownTableId).toBeTruthy();
    await lobby.leaveTable({ tableId: await ownTableId() });
  }
  await Promise.all([bea, cid].map((page) => playRound(page, 1)));
  await expect(result(bea)).toContainText("Round 2 starts in");
  await expect(button(bea, "Rematch")).toHaveCount(0);
  await expect(situation(ana)).toContainText("You were knocked out in round 1.");
  await inspect(bea, "tournament-result");

  await confirm(ana, "End early");
  await expect(situation(ana)).toContainText(/(Bea|Cid).* won the tournament/);
  await expect(situation(ana)).toContainText("You finished in place 3 of 5.");
});

test("a removed entrant is told so at the table, and a moderator calls the tournament off", async ({
  player,
  server,
}) => {
  const { tournaments } = await caller(server, "Ana");
  const settings = { name: "Open", format: Format.SWISS, turnTime: { seconds: 300n } };
  const tournamentId = (await tournaments.createTournament(settings)).tournament?.id;
  const address = `${server.url}#/tournament/${tournamentId}`;
  const [bea, cid] = await Promise.all([player("Bea", address), player("Cid", address)]);
  for (const page of [bea, cid]) await press(page, "Join");
  await expect(standings(bea)).toHaveCount(2);
  await expect(button(bea, "Call it off")).toHaveCount(0);
  await tournaments.startTournament({ tournamentId });
  await expect(hand(cid)).toHaveCount(13);

  const entrants = (await tournaments.listStandings({ tournamentId })).standings;
  await tournaments.removeEntrant({ tournamentId, userId: entrants.find(({ name }) => name === "Cid")?.userId });
  await expect(cid.getByText("The organiser has removed you from this tournament.")).toBeVisible();

  server.admin("add-moderator", "Cid");
  await cid.goto(address);
  await cid.reload();
  await follow(cid, "Watch");
  await banner(cid).getByRole("link").click();
  await expect(button(cid, "End early")).toHaveCount(0);
  await confirm(cid, "Call it off");
  await expect(result(bea)).toContainText("The game was stopped");
  await expect(situation(bea)).toHaveText(
    "The tournament was cancelled, and has no winner. A moderator called it off.",
  );
});
