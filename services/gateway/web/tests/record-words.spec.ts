import "./support/english";
import { expect, test } from "@playwright/test";
import { EndReason, Seat, StopCause } from "../src/gen/corazones/game/v1/game_pb";
import { stopSentence } from "../src/records/ending";
import { notesOn, playersInHand } from "../src/records/notes";
import { summaryOf } from "../src/records/summary";
import { changes, expert, person, recorded, standings } from "./support/records";

const { NORTH, EAST, SOUTH, WEST } = Seat;
type Fields = Parameters<typeof recorded>[0];

const plain = (text: string) => text.replace(/[\u2068\u2069]/g, "");
const notes = (fields: Fields) => notesOn(recorded(fields)).map(plain);

test("a stop says who and why, and an older game says nothing", () => {
  const sentence = (cause?: StopCause, ...seats: Seat[]) => {
    const { stop, players } = recorded({ stop: cause === undefined ? undefined : { cause, seats } });
    return plain(stopSentence(stop, players));
  };
  expect(sentence(StopCause.LEFT, EAST)).toBe("Bea left the game.");
  expect(sentence(StopCause.NOT_READY, NORTH, WEST)).toBe("Ana and Dan were not ready in time.");
  expect(sentence(StopCause.NOBODY_RETURNED)).toMatch(/^Nobody came back/);
  expect(sentence(StopCause.OPERATOR)).toMatch(/^A moderator/);
  expect([sentence(), sentence(99 as StopCause)]).toEqual(["", ""]);
});

test("a rated game says why a rating did not move", () => {
  const walkover = { rated: true, standings: standings(EAST, SOUTH, WEST), ratingChanges: changes(0.2, -30, -30, -30) };
  const cutShort = (cause: StopCause) => ({ ...walkover, reason: EndReason.CUT_SHORT, stop: { cause } });
  const tooEarly = [expect.stringMatching(/^The rating of Ana did not move: the others forfeited too early/)];
  expect(notes(walkover)).toEqual(tooEarly);
  expect(notes(cutShort(StopCause.LEFT))).toEqual(tooEarly);
  expect(notes(cutShort(StopCause.OPERATOR))).toEqual([expect.stringContaining("only those who had forfeited")]);
  expect(notes({ ...walkover, ratingChanges: changes(12, -30, -30, -30) })).toEqual([]);
  expect(notes({ ...walkover, standings: standings() })).toEqual([]);
  expect(notes({ ...walkover, ratingChanges: [{ seat: NORTH }] }), "a deleted account").toEqual([]);
});

test("a practice game tells of a hint, a busy server and an early end", () => {
  const players = [person(NORTH, "Ana"), expert(EAST), expert(SOUTH), expert(WEST)];
  const fields = { players, practice: true, hinted: true, weakenedSeats: [EAST], reason: EndReason.CUT_SHORT };
  expect(notes({ players, practice: true })).toEqual([]);
  expect(notes(fields)).toEqual([
    "A practice game that is not finished counts as last place.",
    "The server was busy, so the expert Levante counted as weaker.",
    "A hint was taken, so this game could not raise the practice rating.",
  ]);
  expect(summaryOf(recorded(fields), "id-Ana").facts).toEqual([
    "Unfinished",
    "Practice",
    "With a hint",
    "Busy server, weaker experts",
  ]);
});

test("history shows a forfeit, and no place in an unfinished game", () => {
  expect(summaryOf(recorded(), "id-Ana")).toMatchObject({
    place: 1,
    forfeited: false,
    facts: ["−10 points", "Unrated"],
  });
  const game = recorded({
    reason: EndReason.CUT_SHORT,
    rated: true,
    standings: standings(EAST),
    ratingChanges: changes(0, -20),
  });
  expect(summaryOf(game, "id-Ana")).toMatchObject({
    place: 0,
    others: [{ forfeited: true }, { forfeited: false }, { forfeited: false }],
  });
  expect(summaryOf(game, "id-Bea")).toMatchObject({ place: 0, forfeited: true, change: { after: { value: 1480 } } });
});

test("a seat that changed hands twice says who played what", () => {
  const substitutions = [
    { player: person(NORTH, "Eva"), replaced: expert(NORTH), handNumber: 2 },
    { player: person(NORTH, "Ana"), replaced: person(NORTH, "Eva"), handNumber: 4 },
  ];
  const game = recorded({ substitutions });
  expect([1, 2, 3, 4].map((hand) => playersInHand(game, hand)[0]?.name)).toEqual(["Expert bot", "Eva", "Eva", "Ana"]);
  expect(notes({ substitutions })).toEqual([
    "Eva played in place of Mistral from hand 2.",
    "Ana played in place of Eva from hand 4.",
  ]);
  expect(summaryOf(game, "id-Ana")).toMatchObject({ place: 1, facts: ["−10 points", "Unrated", "Joined at hand 4"] });
  expect(summaryOf(game, "id-Eva")).toMatchObject({
    place: 0,
    forfeited: true,
    facts: ["Unrated", "Joined at hand 2", "Replaced at hand 4"],
  });
});
