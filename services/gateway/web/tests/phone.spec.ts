import { expect, type Locator } from "@playwright/test";
import { Rank, Suit } from "../src/gen/corazones/game/v1/game_pb";
import { SeatStatus } from "../src/gen/corazones/table/v1/table_pb";
import { button, press, test } from "./support/fixtures";
import { inspect, landscape, phone, resize } from "./support/inspect";
import { withoutSocket } from "./support/no-socket";
import { EAST, NORTH, SOUTH, seats, seatsWith, snapshotOf, WEST } from "./support/scene";
import { scriptTable, update } from "./support/script";

const names = [
  "Konstantinopoulos.Giorgo",
  "Maximiliana_Wolkenstein",
  "MariaDelCarmenRodriguez",
  "Wolfgangamadeusmozart",
];
const scores = seats.map((seat) => ({ seat, points: seat === EAST ? -10 : 9, total: seat === EAST ? -10 : 9 }));
const crowded = {
  pausable: true,
  players: seats.map((seat, i) => ({ seat, name: names[i], userId: names[i] })),
  seats: seatsWith({ [EAST]: { total: -10, points: -10 }, [WEST]: { status: SeatStatus.AWAY } }, { cardCount: 13 }),
  hand: Array.from({ length: 13 }, (_, i) => ({ rank: Rank.TWO + i, suit: Suit.HEARTS })),
  trick: seats.map((seat) => ({ seat, card: { rank: Rank.FOUR + seat, suit: Suit.SPADES } })),
  scoreSheet: [{ scores }],
};

/** Of these names, those that are clipped, stick out of the screen, or take over three lines. */
const illegible = (all: Locator) =>
  all.evaluateAll((elements) =>
    elements.flatMap((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const [text, box] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
      const lines = new Set([...range.getClientRects()].map(({ bottom }) => Math.round(bottom))).size;
      const fits = text.width <= box.width + 1 && text.height <= box.height + 4 && text.right <= innerWidth;
      return fits && lines <= 3 ? [] : element.textContent;
    }),
  );

test("long names can be read whole at 360 px, and every minus sign is the same", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  await send(snapshotOf(crowded));
  await expect(page.locator(".plate .name")).toHaveText(names);
  await inspect(page, "long-names");
  await resize(page, phone);
  expect(await illegible(page.locator(".plate .name"))).toEqual([]);
  await expect(page.locator(".plate.right .tally")).toHaveText(/−10.*−10/);

  await send(snapshotOf({ ...crowded, trick: [] }));
  await send(update({ case: "handScored", value: { scores } }));
  await expect(page.locator(".hand-scores td")).toContainText(["−10", "−10"]);
  expect(await illegible(page.locator(".hand-scores th"))).toEqual([]);
  await inspect(page, "long-names-scored");
  await resize(page, phone);
  await press(page, "Scores");
  expect(await illegible(page.locator(".sheet thead bdi").locator(".."))).toEqual([]);
  await expect(page.locator(".sheet")).not.toContainText("-10");
  await inspect(page, "long-names-sheet");
});

test("on its side a phone has help and settings, and no notice covers the trick", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  await resize(page, landscape);
  const { send } = await scriptTable(page);
  await send(snapshotOf(crowded));
  await send(update({ case: "gameResumed", value: { seat: NORTH, pausedBy: SOUTH, pauseLeft: { seconds: 600n } } }));
  const notice = await page.locator(".notice").boundingBox();
  const trick = await page.locator(".trick .left").boundingBox();
  expect(notice && trick && notice.x + notice.width < trick.x).toBe(true);

  for (const name of ["How to play", "Settings"]) {
    await button(page, name).click();
    await expect(page.getByRole("dialog", { name })).toBeVisible();
    await press(page, "Close");
  }
});
