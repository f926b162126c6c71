// What the table says to a player whose clock has run out.
import { expect, type Page } from "@playwright/test";
import { EndReason, Rank, Suit } from "../src/gen/corazones/game/v1/game_pb";
import { Action, Phase, SeatStatus } from "../src/gen/corazones/table/v1/table_pb";
import { button, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { withoutSocket } from "./support/no-socket";
import { againstBots, inSeconds, myTurn, played, SOUTH, seats, seatsWith, snapshotOf } from "./support/scene";
import { type Kind, scriptTable, update, updateTo } from "./support/script";

const bulletins = (page: Page) => page.locator(".bulletins");
const becomes = (status: SeatStatus): Kind => ({ case: "seatChanged", value: { seat: SOUTH, status } });
const comeBack = { turn: "back", action: Action.READY };

test("a player hears of each timeout, of the one-third rule in time, and of being clear", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  const cards = [Rank.TWO, Rank.THREE, Rank.ACE].map((rank) => ({ rank, suit: Suit.HEARTS }));
  await send(snapshotOf({ phase: Phase.PASSING, hand: cards, seats: seatsWith({}, { moves: 7 }) }));

  await send(update({ case: "cardsPassed", value: { seat: SOUTH, cards, byBot: true } }));
  await expect(bulletins(page)).toHaveText(
    /ran out, so a bot chose your pass: two of hearts, three of hearts,? and ace/,
  );
  await send(update(played(SOUTH)));
  await expect(bulletins(page)).toBeEmpty();
  await send(update(played(SOUTH, true)));
  await expect(bulletins(page)).toHaveText("Your time ran out, so a bot played the five of clubs.");

  await send({ ...update(becomes(SeatStatus.AWAY)), prompt: comeBack });
  await expect(bulletins(page)).toHaveText(/you forfeit. It can make 2 more/);
  await send(update(played(SOUTH, true), played(SOUTH, true), played(SOUTH, true)));
  await expect(bulletins(page)).toHaveText(/Make 2 more yourself/);
  await send(update(becomes(SeatStatus.PRESENT), played(SOUTH)));
  await expect(bulletins(page)).toHaveText(/^A bot has made over a third of your moves. Make 1 more/);
  await send(update(played(SOUTH)));
  await expect(page.getByText("are clear of a forfeit")).toBeVisible();
  await expect(bulletins(page)).toBeEmpty();

  const standings = seats.map((seat) => ({ seat, place: seat === SOUTH ? 4 : 1, forfeited: seat === SOUTH }));
  await send(update(played(SOUTH, true), { case: "gameEnded", value: { standings, reason: EndReason.FINISHED } }));
  await expect(page.getByText("You forfeited because a bot made 6 of your 16 moves")).toBeVisible();
});

test("a game that waits for its player says how long and at what cost, unless it is untimed", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  const alone = { practice: true, players: againstBots };
  await send(snapshotOf({ ...alone, seats: seatsWith({ [SOUTH]: { moves: 1, botMoves: 1 } }) }));
  await send({ ...updateTo({ abandonTime: inSeconds(590) }, becomes(SeatStatus.AWAY)), prompt: comeBack });
  await expect(bulletins(page)).toContainText("the game ends and counts as last place");
  await expect(bulletins(page).getByRole("timer")).toHaveText(/^[89]:\d\d$/);
  await expect(page.locator(".instruction p")).toHaveText("The game is waiting for you.");
  await expect(page.locator(".plate.bottom .absence")).toHaveText("Away");
  await inspect(page, "lapsing");

  // The prompt to come back stays open through a pause, and is not sent again.
  await send(
    updateTo({ pause: { seat: SOUTH, endTime: inSeconds(900) } }, { case: "gamePaused", value: { seat: SOUTH } }),
  );
  await expect(page.locator(".instruction button")).toHaveText(["Resume", "I’m back"]);

  const clock = { seats: [SOUTH], abandonTime: inSeconds(86_400) };
  await send({ ...snapshotOf({ ...alone, untimed: true, clock }), prompt: myTurn });
  await expect(page.locator(".tags li")).toHaveText(["Practice", "To 50", "No clock"]);
  await expect(bulletins(page)).toBeEmpty();
  await press(page, "Hint");
  await expect(page.getByRole("dialog")).toContainText("can then lower your practice rating, but not raise it");
  await press(page, "Cancel");
  await press(page, "Leave the game");
  await expect(page.getByRole("dialog")).toContainText("It counts as last place, and your practice rating falls.");
  await inspect(page, "leaving");
  await page.getByRole("link", { name: "Go to the lobby, and finish later" }).click();
  await expect(button(page, "Play against bots")).toBeVisible();
});

test("help shows the running clock, and the rules of this table", async ({ player }) => {
  withoutSocket();
  const page = await player("Sofía");
  const { send } = await scriptTable(page);
  const rules = {
    targetScore: 75,
    jackOfDiamonds: true,
    moonSubtracts: true,
    noPassing: true,
    pointsOnFirstTrick: true,
    queenBreaksHearts: true,
  };
  await send(snapshotOf({ rules, turnTime: { seconds: 300n } }));
  await press(page, "How to play");
  await send({ ...updateTo({ seats: [SOUTH], deadline: inSeconds(290) }), prompt: myTurn });

  const help = page.getByRole("dialog");
  await expect(help.locator("section p")).toHaveText([
    /reaches 75/,
    /jack of diamonds is −10/,
    /nothing is passed/,
    /two of clubs/,
    /points may fall on the first trick. .* or the queen of spades/,
    /26 comes off/,
    /5 min for a turn/,
  ]);
  await help.getByText("With a keyboard").scrollIntoViewIfNeeded();
  await expect(help.getByRole("timer")).toBeInViewport();
  await expect(help.getByRole("timer")).toHaveText(/^[34]:\d\d$/);
  await inspect(page, "help-at-table");
  await press(page, "Your turn");
  await expect(help).toBeHidden();
});
