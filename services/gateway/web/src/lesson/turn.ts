// What the coach says when the player is to play a card. These are a beginner's rules of thumb, and no search.
import { type Card, queenOfSpades, suitOf, without } from "../cards/card";
import { cardName, suitName } from "../cards/names";
import { nameAt } from "../table/seats";
import type { TableState } from "../table/state";
import {
  beatsQueen,
  cardsOf,
  dangerOf,
  isHeart,
  lowFirst,
  queenIsOut,
  queenPoints,
  soleTaker,
  topOf,
  worstFirst,
} from "./facts";
import { type Note, note } from "./note";
import { words } from "./words";

/** `choices` are the legal cards, as the server gives them. */
export function onTurn(state: TableState, choices: Card[]): Note[] {
  const { start, queen } = words();
  const { hand, trick, lastTrick, players } = state;
  const [first] = trick;
  const notes: Note[] = [];
  if (!lastTrick) {
    notes.push(note("start", start.received, first ? start.other(nameAt(players, first.seat)) : start.you));
    if (!first) return notes;
  }
  // The second trick is the first on which she can fall.
  if (hand.length === 12 && hand.includes(queenOfSpades)) notes.push(note("queen", queen.held));
  if (hand.length === 12 && queenIsOut(state)) notes.push(note("queen", queen.out));
  return [...notes, onChoice(state, choices)];
}

function onChoice(state: TableState, choices: Card[]): Note {
  const { lead, follow, discard, only } = words();
  const [first] = cardsOf(state.trick);
  const advice = (usual: typeof toLead) =>
    choices.length === 1 ? only(cardName(choices[0] ?? 0)) : (nearMoon(state) ?? usual(state, choices));
  if (first === undefined) {
    return note("leading", lead.yours, choices.length < state.hand.length && lead.noHearts, advice(toLead));
  }
  const suit = suitName(suitOf(first));
  if (choices.some((card) => suitOf(card) === suitOf(first)))
    return note("following", follow.must(suit), advice(toFollow));
  return note("discarding", discard.none(suit), !state.lastTrick && discard.noPoints, advice(toDiscard));
}

/** Once one player has many hearts and nobody else a point, keeping out of tricks is the wrong advice. */
function nearMoon(state: TableState): string | undefined {
  const { moon } = words();
  const taker = soleTaker(state);
  if (!taker || (taker.points % queenPoints < 6 && !(taker.points === queenPoints && queenIsOut(state))))
    return undefined;
  return taker.seat === state.seat ? moon.goOn : moon.stop(nameAt(state.players, taker.seat));
}

/** The lowest and the highest, leaving out the queen. */
function ends(cards: Card[]): [string, string] {
  const names = lowFirst(without(cards, [queenOfSpades])).map(cardName);
  return [names[0] ?? "", names.at(-1) ?? ""];
}

const toLead = (_: TableState, choices: Card[]): string => words().lead.low(ends(choices)[0]);

function toFollow(state: TableState, choices: Card[]): string {
  const { follow, queen } = words();
  const trick = cardsOf(state.trick);
  const top = topOf(trick);
  const last = trick.length === 3;
  const under = choices.filter((card) => card < top);
  const [lowest, highest] = ends(choices);
  if (!state.lastTrick) return follow.firstTrick(highest);
  if (under.includes(queenOfSpades)) return queen.under(cardName(top));
  if (last && !trick.some((card) => isHeart(card) || card === queenOfSpades)) return follow.free(highest);

  const catcher = !last && queenIsOut(state) ? choices.find((card) => card > top && beatsQueen(card)) : undefined;
  const warning = trick.includes(queenOfSpades)
    ? queen.inTrick
    : catcher !== undefined && queen.mayFall(cardName(catcher));
  const advice =
    under.length > 0
      ? follow.under(ends(under)[1], cardName(top))
      : last
        ? follow.mustTake(highest)
        : follow.over(lowest);
  return warning ? `${warning} ${advice}` : advice;
}

function toDiscard(state: TableState, choices: Card[]): string {
  const queenInPlay = queenIsOut(state) || state.hand.includes(queenOfSpades);
  const [worst = 0] = worstFirst(choices, queenInPlay);
  return words().discard[dangerOf(worst, queenInPlay)](cardName(worst));
}
