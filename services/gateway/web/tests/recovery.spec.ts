import { expect, type Page } from "@playwright/test";
import { button, follow, press, test } from "./support/fixtures";
import { setHidden } from "./support/lobby";
import { byMouse, clickCard, hand, legal, moveOnce, namesOf, play, startUnhurried } from "./support/play";

test.use({ outages: true });

const openTrick = (page: Page) => page.locator(".trick:not(.swept) li");
const picture = async (page: Page) => [await namesOf(hand(page)), await namesOf(openTrick(page))];

test("a reload, a second tab and a restart mid-trick all lead back to the same card", async ({ player, server }) => {
  const page = await player("Ana");
  await startUnhurried(page);
  await play(page, byMouse, openTrick(page));
  const before = await picture(page);

  await page.reload();
  await expect.poll(() => picture(page)).toEqual(before);

  const tab = await page.context().newPage();
  await tab.goto(server.url);
  await follow(tab, "Back to your table");
  await expect.poll(() => picture(tab)).toEqual(before);

  await server.stop();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  const [card] = await namesOf(legal(page));
  await clickCard(legal(page).first());
  await server.start();

  // The card that was played during the outage arrives, and the other tab sees it go.
  await expect.poll(() => namesOf(hand(tab))).not.toContain(card);
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  await legal(tab).first().waitFor();
  await expect.poll(() => picture(page)).toEqual(await picture(tab));

  server.cutConnections();
  await moveOnce(tab);
  await legal(tab).first().waitFor();
  await expect.poll(() => picture(page)).toEqual(await picture(tab));
});

test("a hidden tab keeps only its game's stream, and signals the turn", async ({ player, server }) => {
  const page = await player("Ana");
  const streams = () => Promise.all(["WatchLobby", "WatchTable"].map((name) => server.gateways[0]?.streams(name)));
  await startUnhurried(page);
  await expect(legal(page)).toHaveCount(13);
  await expect.poll(streams).toEqual([1, 1]);

  await setHidden(page, true);
  await expect(page).toHaveTitle(/Your turn/);
  await expect.poll(streams).toEqual([0, 1]);

  await setHidden(page, false);
  await expect(page).toHaveTitle("Corazones");
  await expect.poll(streams).toEqual([1, 1]);
});

test("tabs that renew their token at once stay logged in, and log out together", async ({ player, server }) => {
  const first = await player("Ana");
  const second = await first.context().newPage();
  await second.goto(server.url);
  const key = "corazones.session.v1";
  const stored = () => first.evaluate((name) => JSON.parse(localStorage.getItem(name) ?? ""), key);

  for (const spoil of [{ renewAt: 0 }, { accessToken: "spoilt" }, { renewAt: 0 }]) {
    const before = await stored();
    await first.evaluate(([name, login]) => localStorage.setItem(name, JSON.stringify(login)), [
      key,
      { ...before, ...spoil },
    ] as const);
    await Promise.all([first.reload(), second.reload()]);
    for (const tab of [first, second]) await expect(tab.getByText("No tables here yet.")).toBeVisible();
    await expect.poll(async () => (await stored()).refreshToken).not.toBe(before.refreshToken);
  }

  await follow(first, "Profile");
  await follow(first, "Account");
  await press(first, "Log out");
  await expect(button(second, "Log in")).toBeVisible();
});
