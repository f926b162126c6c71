// Connections that die without closing.
import { Code } from "@connectrpc/connect";
import { expect, type Page } from "@playwright/test";
import { Seat } from "../src/gen/corazones/game/v1/game_pb";
import { newsWithin } from "../src/table/overdue";
import { button, test } from "./support/fixtures";
import { withoutSocket } from "./support/no-socket";
import { clickCard, legal } from "./support/play";
import { againstBots, EAST, myTurn, played, SOUTH, snapshotOf, stateOf } from "./support/scene";
import { type Message, refuseCalls, scriptTable, update } from "./support/script";

const heartbeat: Message = { content: { case: "heartbeat", value: {} } };
const notice = (page: Page) => page.getByText("Reconnecting…");

test("news is due soon after a deadline, the end of a pause or a bot's turn", () => {
  const state = stateOf();
  expect(newsWithin({ ...state, deadline: 5000 }, 1000)).toBe(7000);
  expect(newsWithin({ ...state, pause: { seat: EAST, until: 9000 } }, 1000)).toBe(11_000);
  expect(newsWithin({ ...stateOf({ players: againstBots }), waitingFor: [EAST] }, 1000)).toBe(3000);
  // The server is slower when no player is connected, which a spectator cannot rule out.
  expect(newsWithin({ ...state, seat: Seat.UNSPECIFIED, deadline: 5000 }, 1000)).toBe(12_000);
  expect(newsWithin({ ...state, waitingFor: [SOUTH] }, 1000)).toBe(Infinity);
  expect(newsWithin({ ...state, deadline: 500 }, 1000)).toBe(Infinity);
});

test("each sign of a dead stream shows within seconds, and reopens it from its cursor", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  // The real lobby's stream would seem silent too, by a clock that the test winds forward.
  await refuseCalls(page, "WatchLobby", Code.Unimplemented, "NO_SUCH_METHOD");
  await page.clock.install({ time: 0 });
  await page.reload(); // ends the timers that were set on the real clock
  await expect(button(page, "New table")).toBeVisible();
  await page.clock.pauseAt(3_600_000);
  const { send, requests } = await scriptTable(page);

  async function reopens(after: () => Promise<unknown>) {
    await expect(notice(page)).toBeHidden();
    const streams = (await requests()).length;
    await after();
    await expect(notice(page)).toBeVisible();
    await page.clock.runFor(250);
    await expect.poll(async () => (await requests()).slice(streams)).toMatchObject([{ cursor: "first" }]);
    await send(heartbeat);
  }

  await send({ ...snapshotOf({ clock: { seats: [SOUTH], deadline: { seconds: 3602n } } }), prompt: myTurn });
  await expect(legal(page)).toHaveCount(1);
  await test.step("a deadline with no news", () => reopens(() => page.clock.runFor(5000)));
  await test.step("a move with no answer", () =>
    reopens(async () => {
      await clickCard(legal(page));
      await page.clock.runFor(3000);
    }));
  await test.step("no heartbeat", () => reopens(() => page.clock.runFor(13_000)));
  await test.step("the browser's word", () => reopens(() => page.evaluate(() => dispatchEvent(new Event("offline")))));
});

test("a move that the clock overtook is not said to have been made", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  await refuseCalls(page, "PlayCard", Code.FailedPrecondition, "STALE_TURN");
  await send({ ...snapshotOf(), prompt: myTurn });
  await clickCard(legal(page));
  await expect(notice(page)).toBeVisible();
  expect(await page.locator(".notice").allTextContents()).toEqual(["Reconnecting…"]);

  await send(update(played(SOUTH, true)));
  await expect(page.getByText("Your move did not arrive in time.")).toBeVisible();
  await expect(page.getByText("a bot played the five of clubs")).toBeVisible();
});
