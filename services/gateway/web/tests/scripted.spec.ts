import { expect } from "@playwright/test";
import { Rank, Seat, Suit } from "../src/gen/corazones/game/v1/game_pb";
import { Action, Phase, SeatStatus } from "../src/gen/corazones/table/v1/table_pb";
import { button, enter, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { type Message, scriptTable } from "./support/script";

const { NORTH, EAST, SOUTH, WEST } = Seat;
const seats = [NORTH, EAST, SOUTH, WEST];
const names = ["Nora", "Elias", "Sofía", "Wassily_the_Unready"];

const snapshot: Message = {
  cursor: "first",
  content: {
    case: "snapshot",
    value: {
      seat: SOUTH,
      phase: Phase.PLAYING,
      handNumber: 1,
      heartsBroken: true,
      players: names.map((name, i) => ({ seat: seats[i], name, userId: name })),
      seats: seats.map((seat) => ({ seat, status: SeatStatus.PRESENT, ready: true, cardCount: 1 })),
      hand: [{ rank: Rank.FIVE, suit: Suit.CLUBS }],
    },
  },
};

test("the table shows who is away, and celebrates a moon", async ({ player }) => {
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  await send(snapshot);
  const away = [SOUTH, WEST].map((seat) => ({
    kind: { case: "seatChanged" as const, value: { seat, status: SeatStatus.AWAY } },
  }));
  const myCard = { seat: SOUTH, card: { rank: Rank.FIVE, suit: Suit.CLUBS }, byBot: true };
  await send({ content: { case: "update", value: { events: away } }, prompt: { turn: "back", action: Action.READY } });
  await send({ content: { case: "update", value: { events: [{ kind: { case: "cardPlayed", value: myCard } }, {}] } } });
  await expect(page.locator(".trick li")).toHaveCount(1);
  await expect(page.locator(".plate.left")).toContainText("Away, a bot plays");
  await expect(button(page, "I’m back")).toBeFocused();
  await inspect(page, "away");

  const scores = seats.map((seat) => ({ seat, points: seat === EAST ? 0 : 26, total: seat === EAST ? 0 : 26 }));
  await send({
    content: {
      case: "update",
      value: { events: [{ kind: { case: "handScored", value: { scores, moonShooter: EAST } } }] },
    },
  });
  await expect(page.locator(".moon")).toHaveText(/Elias. shot the moon!/);
  await expect(page.locator(".sheet tfoot td")).toHaveText(["26", "0", "26", "26"]);
  await inspect(page, "moon");

  await send({
    content: {
      case: "update",
      value: { events: [{ kind: { case: "handDealt", value: { handNumber: 2, passDirection: 2 } } }] },
    },
  });
  await expect(page.locator(".moon")).toBeHidden();
  await inspect(page, "hand-scores");

  await page.setViewportSize({ width: 360, height: 640 });
  await button(page, "Scores").click();
  await expect(page.getByRole("dialog").getByRole("img", { name: "Shot the moon" })).toBeVisible();
  await inspect(page, "score-sheet");
});

test("a trick that arrives all at once is played out, and held before it is swept away", async ({ visit }) => {
  const page = await visit({ speed: "normal" });
  await enter(page, "Sofía");
  await button(page, "Play against bots").waitFor();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const { send } = await scriptTable(page);
  await send(snapshot);
  await expect(page.getByText("Hearts broken")).toBeVisible();

  const plays = seats.map((seat) => ({ seat, card: { rank: Rank.TWO + seat, suit: Suit.CLUBS }, byBot: true }));
  const events = plays.map((value) => ({ kind: { case: "cardPlayed" as const, value } }));
  await send({
    content: {
      case: "update",
      value: { events: [...events, { kind: { case: "trickTaken", value: { seat: WEST } } }] },
    },
  });
  for (const [i, gap] of [1500, 600, 600, 600].entries()) {
    await page.clock.runFor(gap);
    await expect(page.locator(".trick li")).toHaveCount(i + 1);
  }
  await page.clock.runFor(1400);
  await expect(page.locator(".trick:not(.swept) .takes")).toContainText("Wassily");
  await page.clock.runFor(100);
  await expect(page.locator(".trick.swept")).toHaveCount(1);
});

test("a stream that falls silent is reopened from its cursor", async ({ player }) => {
  const page = await player("Sofía");
  await page.clock.install();
  const { send, requests } = await scriptTable(page);
  await send(snapshot);
  await expect(page.getByText("Hearts broken")).toBeVisible();
  await page.clock.fastForward(25_000);
  await expect.poll(async () => (await requests()).at(-1)?.cursor).toBe("first");
});
