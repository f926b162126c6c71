// What the coach says. It follows from the table's state alone, so a reload loses nothing.
import { queenOfSpades, rankOf, suitOf } from "../cards/card";
import { cardName, suitName } from "../cards/names";
import { Action } from "../gen/corazones/table/v1/table_pb";
import { nameAt } from "../table/seats";
import type { TableState, Taken } from "../table/state";
import { allPoints, cardsOf, dangerOf, isHeart, pointsTaken, queenPoints, soleTaker, topOf, worstFirst } from "./facts";
import { type Note, note } from "./note";
import { onTurn } from "./turn";
import { words } from "./words";

/** The notes to read at this moment, in order. At a decision, the last is about it. While the bots play there are none. */
export function notesFor(state: TableState): Note[] {
  const { prompt, lastTrick, clearing } = state;
  if (lastTrick && clearing === "held") return onTrick(state, lastTrick);
  if (prompt?.action === Action.PASS) return [note("aim", words().aim), note("tricks", words().tricks), onPass(state)];
  if (prompt?.action !== Action.PLAY) return [];
  // After a reload, the last trick has not been shown.
  return [...(lastTrick && !clearing ? onTrick(state, lastTrick) : []), ...onTurn(state, prompt.choices)];
}

function onPass({ hand }: TableState): Note {
  const { pass } = words();
  const worst = worstFirst(hand, true).slice(0, 3);
  const reasons = (["queen", "highSpade", "highHeart", "high"] as const).map((danger) => {
    const cards = worst.filter((card) => dangerOf(card, true) === danger);
    return cards.length > 0 && pass[danger](cards.map(cardName));
  });
  return note("passing", pass.three, ...reasons);
}

function onTrick(state: TableState, trick: Taken): Note[] {
  const { taken, queen, heartsBroken } = words();
  const cards = cardsOf(trick.plays);
  const top = topOf(cards);
  const higher = cards.find((card) => rankOf(card) > rankOf(top));
  const mine = trick.taker === state.seat;
  const taker = nameAt(state.players, trick.taker);
  const hearts = cards.filter(isHeart).length;
  const before = pointsTaken(state) - trick.points;
  const notes = [
    note(
      "tricks",
      taken.led(suitName(suitOf(top))),
      mine ? taken.yours(cardName(top)) : taken.theirs(cardName(top), taker),
      higher !== undefined && taken.otherSuit(cardName(higher)),
      trick.points === 0 && taken.free,
      hearts > 0 && taken.hearts(hearts),
    ),
  ];
  if (hearts > 0 && (before === 0 || before === queenPoints)) notes.push(note("hearts", heartsBroken));
  if (cards.includes(queenOfSpades)) {
    const more = pointsTaken(state) < allPoints;
    notes.push(note("queen", mine ? queen.onYou : queen.onOther(taker), more && queen.gone));
  }
  const moon = onMoon(state, trick, before);
  return moon ? [...notes, note("moon", moon)] : notes;
}

/** Speaks when a moon becomes possible, when that ends, and when it succeeds. The first happens in every hand. */
function onMoon(state: TableState, { taker, points }: Taken, before: number): string | undefined {
  if (points === 0) return undefined;
  const { moon } = words();
  const mine = taker === state.seat;
  const name = nameAt(state.players, taker);
  if (before === 0) return `${mine ? moon.youHaveAll : moon.hasAll(name)} ${moon.rule}`;
  if (soleTaker(state)?.points === allPoints) return mine ? moon.youShot : moon.shot(name);
  return state.seats.some((each) => each.seat !== taker && each.points === before) ? moon.over : undefined;
}

/** Explains the score of a hand that was played to its end. */
export function onScore({ sheet: [scored], seat, players }: TableState): Note | undefined {
  if (!scored) return undefined;
  const { score, moon } = words();
  const { moonShooter, scores } = scored;
  if (moonShooter) {
    return note("score", moonShooter === seat ? moon.youShot : moon.shot(nameAt(players, moonShooter)), score.realGame);
  }
  const points = scores.find((each) => each.seat === seat)?.total ?? 0;
  // Where two players have 13 each, the scores do not say which of them has the queen.
  const unclear = scores.filter(({ total }) => total === queenPoints).length === 2 && points > 0;
  const hearts = points % queenPoints;
  const cards = points >= queenPoints ? score.withQueen(hearts) : score.onlyHearts(hearts);
  return note("score", score.took(points), points > 0 && !unclear && cards, score.noMoon, score.realGame);
}
