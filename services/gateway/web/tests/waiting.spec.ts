import { expect, type Page } from "@playwright/test";
import { HoldState, TableState } from "../src/gen/corazones/lobby/v1/lobby_pb";
import { button, follow, press, test } from "./support/fixtures";
import { desktop, inspect, phone, resize } from "./support/inspect";
import { chairs, host, notice, scriptLobby, setHidden, userIdOf } from "./support/lobby";
import { withoutSocket } from "./support/no-socket";
import { holdCalls } from "./support/unary";

test("Remove asks first, and is never where Add a bot was", async ({ player }) => {
  const page = await player("Ana");
  await host(page);
  for (const size of [phone, desktop]) {
    await resize(page, size);
    const add = await button(page, "Add a bot").first().boundingBox();
    await button(page, "Add a bot").first().click();
    const remove = await button(page, "Remove: Levante").boundingBox();
    if (!add || !remove) throw new Error("A button is not drawn.");
    expect(remove.x >= add.x + add.width || remove.y + remove.height <= add.y).toBe(true);

    await press(page, "Remove: Levante");
    await expect(page.getByRole("dialog")).toContainText(/Remove .Levante/);
    await press(page, "Remove");
    await expect(chairs(page).nth(1)).toContainText("Free seat");
  }
});

test("the host's address admits a friend, a link moves a seated player, and a dead link says so", async ({
  player,
}) => {
  withoutSocket();
  const ana = await player("Ana");
  const link = await host(ana, { secret: true });
  await ana.goto(ana.url().replace(/\?.*/, ""));
  await expect(ana).toHaveURL(/\?code=/);
  const bruno = await player("Bruno", ana.url());
  await expect(button(bruno, "Sit down")).toHaveCount(3);

  await follow(bruno, "Play");
  const dead = await host(bruno);
  await bruno.goto(link);
  await press(bruno, "Leave it and sit here");
  await expect(chairs(ana).nth(1)).toContainText("Bruno");

  // Another page takes another stream. Missing that moment is not being away.
  await expect(bruno.locator(".waiting")).toBeVisible();
  const release = await holdCalls(bruno, "WatchLobby");
  await follow(bruno, "Leaderboard");
  await press(ana, "Remove: Bruno");
  await press(ana, "Remove");
  await expect(chairs(ana).nth(1)).toContainText("Free seat");
  release();
  await expect(notice(bruno)).toHaveText("The host has removed you from the table.");
  await bruno.goto(dead);
  await expect(bruno.getByRole("alert")).toContainText("This table has closed");
  await expect(button(bruno, "Try again")).toHaveCount(0);
});

test("a seat that goes while a tab is hidden and hears nothing is said to be lost, with no cause", async ({
  player,
}) => {
  withoutSocket();
  const ana = await player("Ana");
  const bruno = await player("Bruno", await host(ana, { secret: true }));
  await expect(bruno.locator(".waiting")).toBeVisible();
  const release = await holdCalls(bruno, "WatchLobby");
  await setHidden(bruno, true);
  await press(ana, "Remove: Bruno");
  await press(ana, "Remove");
  await expect(chairs(ana).nth(1)).toContainText("Free seat");
  await setHidden(bruno, false);
  release();
  await expect(notice(bruno)).toHaveText("You lost your seat at that table while you were away.");
});

test("a late answer to leaving a table does not take the player from the page that they went to", async ({
  player,
}) => {
  withoutSocket();
  const page = await player("Ana");
  await host(page);
  const release = await holdCalls(page, "LeaveTable");
  await press(page, "Leave the table");
  await follow(page, "Friends");
  await expect(page.getByRole("link", { name: /Back to your table/ })).toBeVisible();
  const answer = page.waitForResponse("**/LeaveTable");
  release();
  await answer;
  await expect(page.getByRole("link", { name: /Back to your table/ })).toBeHidden();
  await page.getByLabel("Find a player").fill("Bruno");
  await expect(page).toHaveURL(/#\/friends/);
});

/** Each wide name is whole, within the screen, and on three lines at most. */
async function expectNamesToFit(page: Page, screen: string): Promise<void> {
  await inspect(page, screen);
  await resize(page, phone);
  const names = await page.locator("main, .offer").evaluateAll((parts) =>
    parts.flatMap((part) => {
      const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
      const found = [];
      for (let text = texts.nextNode(); text; text = texts.nextNode()) {
        const start = text.textContent?.indexOf("W".repeat(23)) ?? -1;
        if (start < 0 || !text.parentElement?.checkVisibility()) continue;
        const range = new Range();
        range.setStart(text, start);
        range.setEnd(text, start + 24);
        const frame = text.parentElement.closest("button, li, .panel, .start")?.getBoundingClientRect();
        const fits = range.getBoundingClientRect().right <= Math.min(innerWidth, frame?.right ?? Infinity);
        found.push({ where: text.parentElement.outerHTML, fits, lines: range.getClientRects().length });
      }
      return found;
    }),
  );
  expect(names.length).toBeGreaterThan(4);
  expect(names.filter(({ fits, lines }) => !fits || lines > 3)).toEqual([]);
  await resize(page, desktop);
}

test("names of 24 wide letters fit a phone", async ({ player }) => {
  withoutSocket();
  const wide = (last: string) => ({ userId: last, name: "W".repeat(23) + last });
  const page = await player(wide("A").name);
  const me = { ...wide("A"), userId: await userIdOf(page) };
  const id = (await host(page)).split("/").at(-1);
  const send = await scriptLobby(page);
  const players = [me, wide("B")].map((person, i) => ({ ...person, seat: i + 1 }));
  const table = { id, state: TableState.WAITING, hostId: me.userId, untimed: true, players };
  const heldSeats = [
    { seat: 3, person: wide("C"), state: HoldState.INVITED },
    { person: wide("D"), state: HoldState.DECLINED },
  ];
  await send({
    ownTable: { table: { ...table, heldSeats } },
    tables: { tables: [table], waitingCount: 1 },
    friends: {
      friends: [
        { ...wide("E"), online: true },
        { ...wide("F"), online: true, table },
      ],
    },
    chat: [{ id: "said", sender: wide("B"), text: "Hello" }],
    setAsideTable: { table: { id: "old", state: TableState.PLAYING, createTime: { seconds: 1_800_000_000n } } },
  });
  await expect(page.locator(".guests")).toBeVisible();
  await expectNamesToFit(page, "waiting-wide-names");

  await follow(page, "Play");
  await send({ invitations: { invitations: [{ table: { ...table, id: "other" }, sender: wide("G") }] } });
  await expect(page.locator(".offer")).toBeVisible();
  await expectNamesToFit(page, "lobby-wide-names");
});
