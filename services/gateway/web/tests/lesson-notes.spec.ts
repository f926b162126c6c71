import "./support/english";
import { create } from "@bufbuild/protobuf";
import { expect, test } from "@playwright/test";
import { Action, HandScoredSchema } from "../src/gen/corazones/table/v1/table_pb";
import { queenIsOut, topOf } from "../src/lesson/facts";
import type { Note } from "../src/lesson/note";
import { notesFor, onScore } from "../src/lesson/notes";
import { clockwise } from "../src/table/seats";
import type { TableState } from "../src/table/state";
import { NORTH, SOUTH, seats, stateOf, table } from "./support/scene";

/** Cards written as "QS 2H". */
const cards = (text: string) =>
  (text.match(/\S+/g) ?? []).map(([rank = "", suit = ""]) => "CDSH".indexOf(suit) * 13 + "23456789TJQKA".indexOf(rank));

const said = (notes: (Note | undefined)[]) =>
  notes.map((note) => `[${note?.topic}] ${note?.text.replace(/[\u2068\u2069]/g, "")}`).join("\n");

/** The viewer is south. Points are north's, east's, south's and west's. */
const withPoints = (points: number[]) =>
  stateOf({ seats: table.seats.map((seat, i) => ({ ...seat, points: points[i] ?? 0 })) });

function atTurn(trick: string, hand: string, { legal = hand, points = [1, 1], first = false } = {}): TableState {
  const before = cards(trick);
  return {
    ...withPoints(points),
    hand: cards(hand),
    trick: before.map((card, i) => ({ card, seat: clockwise(SOUTH, 4 - before.length + i) })),
    ...(!first && { lastTrick: { plays: [], taker: SOUTH, points: 0 }, clearing: "swept" }),
    prompt: { turn: "", action: Action.PLAY, choices: cards(legal) },
  };
}

/** North has led, and the points include the trick's. */
function afterTrick(trick: string, worth: number, points: number[]): TableState {
  const plays = cards(trick).map((card, i) => ({ card, seat: clockwise(NORTH, i) }));
  const taker = plays.find(({ card }) => card === topOf(cards(trick)))?.seat ?? NORTH;
  return { ...withPoints(points), lastTrick: { plays, taker, points: worth }, clearing: "held" };
}

const turn = (...scene: Parameters<typeof atTurn>) => said(notesFor(atTurn(...scene)));
const taken = (...scene: Parameters<typeof afterTrick>) => said(notesFor(afterTrick(...scene)));

test("the pass names the three most dangerous cards, each with its reason, and keeps low spades", () => {
  const pass = (hand: string) =>
    said(
      notesFor({ ...stateOf(), hand: cards(hand), prompt: { turn: "", action: Action.PASS, choices: [] } }).slice(-1),
    );
  expect(pass("AC AD 2S QS AS 3H KH")).toMatch(
    /Try the queen of spades: .* fall on the ace of spades\. .* hearts with the king of hearts\.$/,
  );
  expect(pass("2C 9C 8D TD JS 3H")).toContain(
    "away the ten of diamonds, the nine of clubs, and the eight of diamonds.",
  );
});

test("the first trick explains the two of clubs, and why no point may be thrown on it", () => {
  expect(turn("", "2C 9C", { legal: "2C", first: true })).toMatch(/^\[start\] .* you have it[^\n]*$/);
  const discard = turn("2C", "3D KD QS AH", { legal: "3D KD", first: true, points: [] });
  expect(discard).toMatch(/Elias had it.*\n.*You have no clubs.*kept off the first trick.*king of diamonds\.$/);
  expect(turn("2C", "3C KC", { first: true, points: [] })).toMatch(
    /follow with clubs.*your highest, the king of clubs/,
  );
});

test("following suit is explained by the cards in the trick", () => {
  expect(turn("9D AC", "2D 8D KD")).toContain("The eight of diamonds stays under the nine of diamonds");
  expect(turn("3D", "8D KD")).toContain("Try the eight of diamonds, and hope");
  expect(turn("3D 4D 5D", "2D KD")).toContain("safely use up the king of diamonds");
  expect(turn("3D 4H 5D", "8D KD")).toContain("You take this trick whatever you play");
  expect(turn("3D", "8D KC", { legal: "8D" })).toContain("only the eight of diamonds");
});

test("a lead says that hearts are barred only while they are", () => {
  expect(turn("", "5C QS 2H", { legal: "5C QS" })).toMatch(/may not lead a heart.*five of clubs/);
  expect(turn("", "2H 9H")).not.toContain("may not");
});

test("the queen is given away when that is safe, and is never advised where she would take the trick", () => {
  expect(turn("KS", "2S QS")).toContain("The king of spades is higher than your queen");
  expect(turn("3D", "AC QS AH")).toContain("give somebody the queen of spades");
  expect(turn("3S 4S 5S", "9S QS")).toContain("safely use up the nine of spades");
  expect(turn("3S", "QS KS")).toContain("Try the king of spades");
  expect(turn("", "QS AD")).toContain("Try the ace of diamonds");
  expect(turn("3S", "2C 3C 4C 5C 6C 7C 8C 9C TC JC 2S QS", { legal: "2S QS" })).toMatch(/^\[queen\] You hold/);
});

test("there is a warning only while the queen can still fall on the player", () => {
  expect(turn("9S", "2S AS")).toContain("may fall on your ace of spades");
  expect(turn("9S QS", "2S AS")).toContain("the queen is in this trick");
  expect(turn("9S", "2S AS", { points: [13, 1] })).not.toContain("queen");
  const thirteen = atTurn("9S", "2S AS", { points: [13] });
  expect(queenIsOut({ ...thirteen, heartsBroken: false })).toBe(false);
  expect(queenIsOut({ ...thirteen, heartsBroken: true })).toBe(true);
});

test("a finished trick says why it went where it did, and tells of the first heart once", () => {
  expect(taken("3D 9D 2D AC", 0, [])).toMatch(
    /^\[tricks\] .*Elias’s nine of diamonds.*ace of clubs is of another.*nothing\.$/,
  );
  expect(taken("3D 2H 9D 4D", 1, [13, 0, 1])).toMatch(/Your nine of diamonds.*\n\[hearts\]/);
  expect(taken("3D 2H 9D 4D", 1, [1, 1, 1])).not.toContain("[hearts]");
  expect(taken("3S QS AS 4S", 13, [1, 1, 13])).toContain("her 13 points are yours");
});

test("a moon is explained at the first points, and followed until it fails or succeeds", () => {
  expect(taken("9D 2H 3D 4D", 1, [1])).toMatch(/\[moon\] Nora has all the points so far\. .*scores 26/);
  expect(taken("9D 2H 3D 4D", 1, [2])).not.toContain("[moon]");
  expect(taken("9D 2H 3D 4D", 1, [1, 5])).toContain("nobody can shoot the moon");
  expect(taken("9D 2H 3D 4D", 1, [2, 5])).not.toContain("[moon]");
  expect(taken("9D 2H 3D 4D", 1, [26])).toContain("Nora took every heart and the queen");
  expect(taken("3D 2H 9D 4D", 1, [0, 0, 26])).toContain("you score 0");
  expect(turn("9H", "2H AH", { points: [20] })).toContain("Nora may shoot the moon");
  expect(turn("9H", "2H AH", { points: [0, 0, 8] })).toContain("you shoot the moon");
  expect(turn("9H", "2H AH", { points: [14] })).toContain("stays under");
});

test("after a reload, the trick that was missed is explained before the turn", () => {
  const { lastTrick } = afterTrick("9D 2H 3D 4D", 1, [1]);
  const notes = notesFor({ ...atTurn("5C", "2C 9C", { points: [1] }), lastTrick, clearing: undefined });
  expect(notes.map(({ topic }) => topic)).toEqual(["tricks", "hearts", "moon", "following"]);
});

test("the score is put down to the queen and hearts, where the totals show which", () => {
  const score = (totals: number[], moonShooter = 0) => {
    const scores = seats.map((seat, i) => ({ seat, total: totals[i] }));
    return said([onScore({ ...stateOf(), sheet: [create(HandScoredSchema, { scores, moonShooter })] })]);
  };
  expect(score([10, 0, 16, 0])).toContain("The queen was 13, and hearts were 3 more.");
  expect(score([22, 0, 4, 0])).toContain("you had 4");
  expect(score([13, 0, 13, 0])).toContain("You took 13 of the 26 points. Nobody");
  expect(score([0, 26, 26, 26], NORTH)).toContain("Nora took every heart");
  expect(onScore(stateOf())).toBeUndefined();
});
