import { expect, type Page } from "@playwright/test";
import { killingGateway } from "./support/failover";
import { button, follow, press, say, test } from "./support/fixtures";
import { desktop, inspect, phone, resize } from "./support/inspect";
import { cannotRun } from "./support/needs";
import { byMouseAgainst, hand, legal, play, result } from "./support/play";

test.skip(cannotRun);

test("four people meet, finish a rated game by clicking, and look back on it", async ({
  player,
  server,
  replicas,
  browserName,
}) => {
  // Replicas draw the same screens as one process, and checking a screen is slow.
  const check = async (page: Page, screen: string) => {
    if (!replicas) await inspect(page, browserName === "chromium" ? screen : `${browserName}-${screen}`);
  };

  const ana = await player("Ana");
  await press(ana, "New table");
  await ana.getByRole("radio", { name: "1 min" }).check();
  await check(ana, "new-table");
  await press(ana, "Open the table");
  const invitation = await ana.getByLabel("Invitation link").inputValue();
  await press(ana, "Copy");
  await expect(ana.getByText("Link copied.")).toBeVisible();

  const nikos = await player("Νίκος", invitation);
  const long = await player("Maximiliana_Wolkenstein", invitation);
  await expect(ana.getByRole("heading", { name: "Waiting for 1 more player" })).toBeVisible();

  await test.step("markup in a chat message stays text", async () => {
    const markup = '<img src=x onerror="alert(1)"><b>hola</b> &amp;';
    await say(nikos, markup);
    const chat = ana.getByRole("log", { name: "Chat" });
    await expect(chat).toContainText(markup);
    await expect(chat.locator("img, b")).toHaveCount(0);
    await check(ana, "waiting");
  });

  const watcher = await player("Watcher");
  const samir = await player("سمير");
  await say(watcher, "Anybody for a game?");
  await expect(samir.getByRole("log", { name: "Chat" })).toContainText("Anybody for a game?");
  await check(samir, "lobby");
  await press(samir, "Sit down");
  const players = [ana, nikos, long, samir];
  await Promise.all(players.map((page) => press(page, "I’m ready")));

  await test.step("a spectator sees the table and no hand", async () => {
    await expect(legal(ana)).toHaveCount(13);
    await follow(watcher, "Watch");
    await expect(watcher.getByText("You are watching")).toBeVisible();
    await expect(hand(watcher)).toHaveCount(0);
    await follow(watcher, "Leaderboard");
  });

  const onPhones = [nikos, long, samir];
  for (const page of onPhones) await resize(page, phone);
  const click = byMouseAgainst(long);
  const move = replicas ? killingGateway(server, players, click) : click;
  await Promise.all(players.map((page) => play(page, move)));
  if (replicas) expect(server.gateways, "a gateway was killed").toHaveLength(1);
  for (const page of onPhones) await resize(page, desktop);
  for (const page of players) await expect(result(page).locator(".change")).toHaveCount(4);
  const standings = await result(ana).getByRole("row").allTextContents();
  for (const page of players) await expect(result(page).getByRole("row")).toHaveText(standings);
  await check(ana, "result");

  await test.step("the deal checks out, and not against another commitment, cut or hand", async () => {
    await press(ana, "Check this deal");
    await expect(ana.getByRole("img", { name: "True:" })).toHaveCount(5);
    await check(ana, "deal-check");
    await press(ana, "Close");

    await nikos.evaluate(() => {
      const key = "corazones.witness.v1";
      const [seen] = JSON.parse(localStorage.getItem(key) ?? "");
      const other = { ...seen, commitment: seen.cut, cut: seen.commitment, hands: { 1: seen.hands[2] } };
      localStorage.setItem(key, JSON.stringify([other]));
    });
    await press(nikos, "Check this deal");
    await expect(nikos.getByText("This deal does not check out.")).toBeVisible();
    await expect(nikos.getByRole("img", { name: "False:" })).toHaveCount(3);
    await press(nikos, "Close");
  });

  await test.step("the game is in the profile, and replays with open hands", async () => {
    await follow(long, "Profile");
    await expect(long.getByRole("img", { name: "Graph of the rating, from 1500" })).toBeVisible();
    await expect(long.locator(".history a:first-child")).toHaveCount(1);
    await check(long, "profile");
    await long.locator(".history a:first-child").click();
    await expect(long.locator(".open-hand li")).toHaveCount(52);
    await press(long, "Step forward");
    await expect(long.getByText("After the pass")).toBeVisible();
    await press(long, "Step forward");
    await expect(long.locator(".trick").getByRole("img")).toHaveAccessibleName("two of clubs");
    for (let i = 0; i < 3; i++) await press(long, "Step forward");
    await expect(long.locator(".open-hand li")).toHaveCount(48);
    await check(long, "replay");
    await press(long, "Next hand");
    await expect(long.locator(".replay")).toContainText("Hand 2 · Pass right");
  });

  await test.step("a rematch brings the players to one table", async () => {
    await press(ana, "Rematch");
    await expect(nikos.getByText("wants a rematch")).toBeVisible();
    await press(nikos, "Accept");
    await press(samir, "Decline");
    await expect(samir.getByText("wants a rematch")).toBeHidden();
    await expect(ana.getByRole("heading", { name: "Waiting for 2 more players" })).toBeVisible();
  });

  await test.step("anybody can be challenged from the leaderboard", async () => {
    await watcher.reload();
    await expect(button(watcher, "Challenge: سمير")).toBeVisible();
    await check(watcher, "leaderboard");
    await press(watcher, "Challenge: سمير");
    await expect(samir.getByText("challenges you")).toBeVisible();
    await press(samir, "Accept");
    await expect(watcher.getByRole("link", { name: "سمير" })).toBeVisible();
  });
});
