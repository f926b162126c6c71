import { expect, test } from "@playwright/test";
import { Seat } from "../src/gen/corazones/game/v1/game_pb";
import { Phase, SeatStatus } from "../src/gen/corazones/table/v1/table_pb";
import { arrivalsOf } from "../src/table/arrivals";
import { botMovesSpare, costOfLapse, costOfLeaving, movesOwed } from "../src/table/stakes";
import { againstBots, EAST, NORTH, type Scene, SOUTH, seatsWith, stateOf } from "./support/scene";

const here = { status: SeatStatus.PRESENT };
const away = { status: SeatStatus.AWAY };
const gone = { status: SeatStatus.FORFEITED };
const rated = (...seats: Parameters<typeof seatsWith>): Scene => ({ rated: true, seats: seatsWith(...seats) });
const practice = { practice: true, players: againstBots };

const leavings: [string, Scene, ReturnType<typeof costOfLeaving>][] = [
  ["a rated game before the deal", { rated: true, phase: Phase.READYING }, "cancels"],
  ["practice before the deal", { ...practice, phase: Phase.READYING }, "cancels"],
  ["practice", practice, "practice"],
  ["practice after a hint", { ...practice, hinted: true }, "practice"],
  ["people at an unrated table", {}, "unrated"],
  ["bots at an unrated table", { players: againstBots }, "endsUnrated"],
  ["a rated game", rated({}), "forfeit"],
  ["the one other person who is here", rated({ [SOUTH]: here, [EAST]: here }, away), "forfeit"],
  ["last", rated({ [SOUTH]: here }, gone), "endsRated"],
  ["last, a hand's moves behind", rated({ [SOUTH]: { ...here, moves: 20, botMoves: 14 } }, gone), "endsRated"],
  ["last, further behind", rated({ [SOUTH]: { ...here, moves: 44, botMoves: 15 } }, gone), "forfeitForAbsence"],
  ["last, at exactly a third", rated({ [SOUTH]: { ...here, moves: 45, botMoves: 15 } }, gone), "endsRated"],
  ["last, while away", rated({ [SOUTH]: away }, gone), "forfeitIfLeftBehind"],
  ["people who are away or gone", rated({ [SOUTH]: here, [NORTH]: gone }, away), "forfeitIfTheyReturn"],
  ["while away like the others", rated({}, away), "forfeit"],
  ["a promised seat", { seat: Seat.UNSPECIFIED }, "seatGivenBack"],
];
for (const [name, scene, cost] of leavings) {
  test(`the cost of leaving ${name}`, () => expect(costOfLeaving(stateOf(scene))).toBe(cost));
}

test("letting a game lapse costs a practice player, and a rated one who was long away", () => {
  expect(costOfLapse(stateOf(practice))).toBe("practice");
  expect(costOfLapse(stateOf(rated({}, { ...away, botMoves: 5 })))).toBe("forfeitIfLeftBehind");
  expect(costOfLapse(stateOf({}))).toBe("nothing");
  expect(costOfLapse(stateOf(rated({}, { ...away, moves: 30, botMoves: 15 })))).toBe("forfeit");
  expect(costOfLapse(stateOf({ ...practice, seat: Seat.UNSPECIFIED }))).toBe("watching");
});

test("the moves that a player owes, or can spare, lead exactly to a third", () => {
  const forfeits = (moves: number, botMoves: number) => 3 * botMoves > moves;
  for (let moves = 0; moves < 12; moves++) {
    for (let botMoves = 0; botMoves <= moves; botMoves++) {
      const [owed, spare] = [movesOwed({ moves, botMoves }), botMovesSpare({ moves, botMoves })];
      const edge = forfeits(moves, botMoves)
        ? [forfeits(moves + owed, botMoves), forfeits(moves + owed - 1, botMoves)]
        : [forfeits(moves + spare, botMoves + spare), forfeits(moves + spare + 1, botMoves + spare + 1)];
      expect(edge, `${botMoves} of ${moves}`).toEqual([false, true]);
    }
  }
});

test("a seat's count of moves shows at which hand its player joined", () => {
  for (const noPassing of [false, true]) {
    for (let handNumber = 1, before = 0; handNumber <= 40; handNumber++) {
      // In the middle of a trick, some have made one move more than others.
      for (const moves of [4, 5]) {
        const seats = seatsWith({ [EAST]: { moves }, [NORTH]: { moves: before + 5 } }, { moves: before + 4 });
        const found = arrivalsOf(stateOf({ rules: { noPassing }, seats }));
        expect(found).toMatchObject(handNumber > 1 ? [{ player: { name: "Elias" }, handNumber }] : []);
      }
      before += noPassing || handNumber % 4 === 0 ? 13 : 14;
    }
  }
});
