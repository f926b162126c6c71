import "./support/english";
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "@playwright/test";
import { type Card, toApi } from "../src/cards/card";
import { OptionSchema, RulesSchema, Seat } from "../src/gen/corazones/game/v1/game_pb";
import { ReviewSchema, Verdict } from "../src/gen/corazones/rating/v1/review_pb";
import { followLanguage, type Language } from "../src/i18n/language";
import { accountOf } from "../src/review/account";
import { legalCards } from "../src/review/position";
import { instructive, sentence } from "../src/review/sentence";
import { trendOf } from "../src/review/trend";
import { turningPoints } from "../src/review/turning-points";
import { choose } from "../src/settings";
import { expert, hand, person, recorded } from "./support/records";
import type { Init } from "./support/script";

const { NORTH, EAST, SOUTH, WEST } = Seat;

/** Cards such as "KS 4H". */
const cards = (names: string): Card[] =>
  names.split(" ").map(([rank = "", suit = ""]) => "CDSH".indexOf(suit) * 13 + "23456789TJQKA".indexOf(rank));

type Figures = Init<typeof OptionSchema>;
const option = (names: string, figures: Figures) =>
  create(OptionSchema, { ...figures, cards: cards(names).map(toApi) });

/** The four of spades is best, and the king costs three points unless its figures say otherwise. */
const why = (four: Figures, king: Figures) => sentence(option("4S", four), option("KS", { cost: 3, ...king }));

async function speak(language: Language): Promise<void> {
  choose("language", language);
  await followLanguage();
}

test.afterEach(() => speak("en"));

test("the sentence gives the figure that explains most of the difference", () => {
  expect(why({ hearts: 1 }, { queenChance: 0.62, hearts: 3 })).toBe(
    "Playing the king of spades leads to taking the 13-point queen 6 times in 10; playing the four of spades never does.",
  );
  expect(why({ queenChance: 0.3, hearts: 1 }, { queenChance: 0.4, hearts: 3.04 })).toBe(
    "Playing the king of spades collects 3.0 hearts on average; playing the four of spades collects 1.0.",
  );
  expect(why({ moonChance: 0.6 }, { moonChance: 0.1, queenChance: 0.7, hearts: 6 })).toBe(
    "Playing the four of spades leads to shooting the moon 6 times in 10; playing the king of spades does so once in 10.",
  );
  expect(why({ hearts: 4 }, { otherMoonChance: 0.5 })).toMatch(/^Playing the king of spades lets another player shoot/);
  expect(why({ jackChance: 0.8 }, { jackChance: 0.3 })).toMatch(
    /^Playing the four of spades wins the jack of diamonds 8/,
  );
  // A figure in which the best move is the worse explains nothing.
  expect(why({ queenChance: 0.5 }, { hearts: 1, otherMoonChance: 0.2 })).toMatch(/lets another player/);
  expect(why({}, { cost: 0.6, queenChance: 0.019, otherMoonChance: 0.019 })).toMatch(/costs 0.6 points more than/);
});

test("only a certainty is never or always, and close chances are told apart", () => {
  const chances = (four: number, king: number) => why({ queenChance: four }, { queenChance: king });
  expect(chances(0, 0.9999999999999)).toMatch(/spades always leads .* spades never does/);
  expect(chances(0.003, 0.997)).toMatch(/almost always leads .* almost never does/);
  expect(chances(0.26, 0.34)).toMatch(/34 times in 100; .* 26 times in 100/);
});

test("the sentence tells a protected place from a loss, and both from no difference", () => {
  const [safe, cheap] = [
    { points: 6, place: 1.1 },
    { points: 4, place: 1.45, cost: 0 },
  ];
  expect(why(safe, cheap)).toBe(
    "Playing the four of spades gives up 2.0 points to protect a place: it ends the game in place 1.10 on average, and playing the king of spades in place 1.45.",
  );
  expect(why(cheap, { ...safe, cost: 0.1 })).toMatch(/^Playing the king of spades gives up 2.0 points/);
  expect(why(cheap, { ...safe, cost: 1.8, hearts: 2 })).toMatch(/collects 2.0 hearts/);
  expect(why({}, { cost: 0.4, queenChance: 0.03 })).toBe(
    "Playing the king of spades comes to about the same as playing the four of spades.",
  );
});

test("a pass is named by the cards in which it differs, in each language's grammar", async () => {
  const pass = () =>
    sentence(option("2C QS AH", { queenChance: 0.1 }), option("2C 7D JH", { cost: 9, queenChance: 1 }));
  expect(pass()).toBe(
    "Passing the seven of diamonds and the jack of hearts always leads to taking the 13-point queen; passing the queen of spades and the ace of hearts does so once in 10.",
  );
  await speak("es");
  expect(pass()).toBe(
    "Pasar el siete de diamantes y la jota de corazones siempre cuesta los 13 puntos de la reina; pasar la reina de picas y el as de corazones, 1 de cada 10 veces.",
  );
  await speak("el");
  expect(pass()).toBe(
    "Αν δώσεις το επτά καρό και τον βαλέ κούπα, πάντα παίρνεις τους 13 πόντους της ντάμας· αν δώσεις την ντάμα μπαστούνι και τον άσο κούπα, 1 φορά στις 10.",
  );
});

test("the best move is compared with the nearest mistake, or else the costliest move", () => {
  const against = (...costs: number[]) => instructive(costs.map((cost) => option("2C", { cost })))?.cost;
  expect([against(0, 0.1, 2, 9), against(0, 0.1, 0.7), against(0), against()]).toEqual([2, 0.7, undefined, undefined]);
});

test("a trend needs enough games, and a change that is clear of their noise", () => {
  const trend = (...costs: number[]) => trendOf(costs.map((costPerHand) => ({ costPerHand, hands: 4 })));
  expect(trend(9, 9, 9, 9, 1, 1, 1, 1, 1).direction).toBe("tooFew");
  expect(trend(5, 6, 4, 5, 5, 3, 2, 4, 3, 3)).toEqual({ direction: "better", before: 5, after: 3, overall: 4 });
  expect(trend(3, 2, 4, 3, 3, 5, 6, 4, 5, 5).direction).toBe("worse");
  expect(trend(1, 9, 2, 8, 5, 0, 7, 1, 6, 1).direction).toBe("unclear");
  expect(trend(...Array(5).fill(2.1), ...Array(5).fill(2)).direction).toBe("unclear");
});

test("a player answers for their own decisions only, and a bot for all of its own", () => {
  const decisions: MessageInitShape<typeof ReviewSchema>["decisions"] = [
    { handNumber: 1, cost: 7, verdict: Verdict.BLUNDER },
    { handNumber: 2, cost: 5, verdict: Verdict.BLUNDER, byBot: true },
    { handNumber: 2, cost: 1, verdict: Verdict.GOOD },
    { handNumber: 2, cost: 2, verdict: Verdict.MISTAKE },
  ];
  const hands = [
    { handNumber: 1, cost: 7, points: 7 },
    { handNumber: 2, expectedPoints: 4, cost: 8, points: 10 },
  ];
  const review = create(ReviewSchema, { seat: NORTH, decisions, hands });
  const game = recorded({
    substitutions: [{ player: person(NORTH, "Ana"), replaced: person(NORTH, "Eve"), handNumber: 2 }],
  });
  expect(accountOf(game, review, "")).toMatchObject({
    costPerHand: 3,
    costliest: [{ cost: 2 }],
    hands: [
      { play: undefined, standIn: 7 },
      { cards: 4, play: 3, standIn: 5, result: { points: 10, luck: -2 } },
    ],
  });
  expect(accountOf(game, review, "id-Eve").costPerHand).toBe(7);
  expect(accountOf(recorded({ players: [expert(NORTH)] }), review, "").costliest).toMatchObject(
    [7, 5, 2].map((cost) => ({ cost })),
  );
});

test("the turning points are the moons and each new sole leader", () => {
  const totals = [
    [0, 5, 8, 13],
    [13, 13, 18, 20],
    [14, 20, 30, 27],
    [40, 46, 30, 53],
  ];
  const hands = totals.map((after, i) => ({
    ...hand(i + 1, i === 3 ? SOUTH : undefined),
    scores: [NORTH, EAST, SOUTH, WEST].map((seat, at) => ({ seat, total: after[at] })),
  }));
  expect(turningPoints(recorded({ hands }), [])).toMatchObject([
    { kind: "moon", handNumber: 4, seat: SOUTH },
    { kind: "lead", handNumber: 4, seat: SOUTH },
  ]);
});

test("a position's legal cards follow the rules of the first trick and of hearts", () => {
  const later = [{ plays: [], taker: NORTH, points: 0 }];
  const legal = (held: string, led: string, rest = {}, rules = {}) => {
    const trick = led ? cards(led).map((card) => ({ seat: NORTH, card })) : [];
    return legalCards(
      { hand: cards(held), trick, earlier: [], heartsBroken: false, ...rest },
      create(RulesSchema, rules),
    );
  };
  expect(legal("2C 9C 4H", "")).toEqual(cards("2C"));
  expect(legal("9C 3D 4H", "2C")).toEqual(cards("9C"));
  expect(legal("3D QS 4H", "2C")).toEqual(cards("3D"));
  expect(legal("QS 4H", "2C")).toEqual(cards("QS 4H"));
  expect(legal("3D QS 4H", "2C", {}, { pointsOnFirstTrick: true })).toEqual(cards("3D QS 4H"));
  expect(legal("3D QS 4H", "5C", { earlier: later })).toEqual(cards("3D QS 4H"));
  expect(legal("QS 4H", "", { earlier: later })).toEqual(cards("QS"));
  expect(legal("QS 4H", "", { earlier: later, heartsBroken: true })).toEqual(cards("QS 4H"));
});
