import { Code } from "@connectrpc/connect";
import { expect } from "@playwright/test";
import { Rank, Seat, Suit } from "../src/gen/corazones/game/v1/game_pb";
import { Action, SeatStatus } from "../src/gen/corazones/table/v1/table_pb";
import { button, enter, saveRecoveryCode, test } from "./support/fixtures";
import { inspect, phone } from "./support/inspect";
import { withoutSocket } from "./support/no-socket";
import { clickCard, hand, legal } from "./support/play";
import { EAST, five, myTurn, NORTH, SOUTH, seats, snapshotOf, table, WEST } from "./support/scene";
import { type Kind, type Message, scriptTable, update } from "./support/script";

const snapshot = snapshotOf();

test("the table shows who is away, and celebrates a moon", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  await send(snapshot);
  const away = [SOUTH, WEST].map((seat): Kind => ({ case: "seatChanged", value: { seat, status: SeatStatus.AWAY } }));
  await send({ ...update(...away), prompt: { turn: "back", action: Action.READY } });
  const unknown = { case: undefined };
  await send(update({ case: "cardPlayed", value: { seat: SOUTH, card: five, byBot: true } }, unknown));
  await expect(page.locator(".trick li")).toHaveCount(1);
  await expect(page.locator(".plate.left")).toContainText("Away, a bot plays");
  await expect(button(page, "I’m back")).toBeFocused();
  await inspect(page, "away");

  const scores = seats.map((seat) => ({ seat, points: seat === EAST ? 0 : 26, total: seat === EAST ? 0 : 26 }));
  await send(
    update({ case: "trickTaken", value: { seat: EAST } }, { case: "handScored", value: { scores, moonShooter: EAST } }),
  );
  await expect(page.locator(".moon")).toHaveText(/Elias. shot the moon!/);
  await expect(page.locator(".sheet tfoot td")).toHaveText(["26", "0", "26", "26"]);
  await inspect(page, "moon");

  await send(update({ case: "handDealt", value: { handNumber: 2, passDirection: 2 } }));
  await expect(page.locator(".moon")).toBeHidden();
  await inspect(page, "hand-scores");

  await page.setViewportSize(phone);
  await button(page, "Scores").click();
  await expect(page.getByRole("dialog").getByRole("img", { name: "Shot the moon" })).toBeVisible();
  await inspect(page, "score-sheet");
});

test("a spectator follows a trick", async ({ player }) => {
  withoutSocket();
  const page = await player("Watcher");
  const { send } = await scriptTable(page);
  const watched = {
    ...table,
    seat: Seat.UNSPECIFIED,
    hand: [],
    seats: table.seats.map((each) => ({ ...each, cardCount: 9, points: each.seat === WEST ? 14 : 0, total: 12 })),
    trick: [NORTH, EAST].map((seat) => ({ seat, card: { rank: Rank.EIGHT + seat, suit: Suit.SPADES } })),
    clock: { seats: [SOUTH] },
  };
  await send({ content: { case: "snapshot", value: watched } });
  await expect(page.getByText(/Waiting for .Sofía/)).toBeVisible();
  await expect(page.locator(".trick li")).toHaveCount(2);
  await inspect(page, "spectating");
});

test("a dialog over the table says that the turn has come", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  await page.setViewportSize(phone);
  const { send } = await scriptTable(page);
  await send(snapshot);
  await button(page, "Chat").click();
  await send({ ...update(), prompt: myTurn });
  await expect(page.getByRole("dialog").getByRole("button", { name: "Your turn" })).toBeVisible();
  await inspect(page, "chat");
  await button(page, "Your turn").click();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a move that was acknowledged and then lost is sent again", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send, plays } = await scriptTable(page);
  await send({ ...snapshot, prompt: myTurn });
  await clickCard(legal(page));
  await expect.poll(() => plays.length).toBeGreaterThan(0);

  const askedAgain: Message[] = [{ content: { case: "heartbeat", value: {} } }, snapshot];
  for (const message of askedAgain) {
    plays.length = 0;
    await send({ ...message, prompt: myTurn });
    await expect.poll(() => plays[0]).toMatchObject({ turn: "last", card: five });
    await expect(hand(page)).toHaveCount(0);
  }
});

test("a stream that is rate limited is reopened, and one that is evicted only on request", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send, refuse, requests } = await scriptTable(page);
  await send(snapshot);
  await refuse(Code.ResourceExhausted, "RATE_LIMITED");
  await expect.poll(async () => (await requests()).at(-1)?.cursor).toBe("first");

  await refuse(Code.ResourceExhausted, "TOO_MANY_STREAMS");
  await expect(page.getByRole("alert")).toContainText("too many tabs");
  await button(page, "Try again").click();
  await send(snapshot);
  await expect(hand(page)).toHaveCount(1);
});

test("a trick that arrives all at once is played out, and held before it is swept away", async ({ visit }) => {
  withoutSocket();
  const page = await visit({ speed: "normal" });
  await enter(page, "Sofía");
  await saveRecoveryCode(page);
  await button(page, "Play against bots").waitFor();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const { send } = await scriptTable(page);
  await send(snapshot);
  await expect(page.getByText("Hearts broken")).toBeVisible();

  const plays = seats.map((seat) => ({ seat, card: { rank: Rank.TWO + seat, suit: Suit.CLUBS }, byBot: true }));
  const played = plays.map((value): Kind => ({ case: "cardPlayed", value }));
  await send(update(...played, { case: "trickTaken", value: { seat: WEST } }));
  for (const [i, gap] of [1500, 600, 600, 600].entries()) {
    await page.clock.runFor(gap);
    await expect(page.locator(".trick li")).toHaveCount(i + 1);
  }
  await page.clock.runFor(1400);
  await expect(page.locator(".trick:not(.swept) .takes")).toContainText("Wassily");
  await page.clock.runFor(100);
  await expect(page.locator(".trick.swept")).toHaveCount(1);
});
