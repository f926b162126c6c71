// Why one move is better than another, in one sentence made from their figures.
import { cardOf, rankOf, sorted, without } from "../cards/card";
import { cardName } from "../cards/names";
import type { Option } from "../gen/corazones/game/v1/game_pb";
import { language, list } from "../i18n";
import { explanations as el } from "../i18n/el/explanations";
import { explanations as en, type Often } from "../i18n/en/explanations";
import { explanations as es } from "../i18n/es/explanations";
import { decimal } from "./decimal";

const words = () => ({ en, el, es })[language.value];

/** The least costs of an inaccuracy and of a mistake, as the API's Verdict has them. */
const inaccuracy = 0.5;
const mistake = 1.5;

/** What each event adds to the seat's points. Its own moon also wipes out the points that it takes, so counts double. */
const events = [
  { event: "queen", chance: "queenChance", points: 13 },
  { event: "moon", chance: "moonChance", points: -26 },
  { event: "otherMoon", chance: "otherMoonChance", points: 13 },
  { event: "jack", chance: "jackChance", points: -10 },
] as const;

/** Compares the best option of a decision with another of the same decision. */
export function sentence(best: Option, other: Option): string {
  const text = protectsPlace(best, other) ?? protectsPlace(other, best) ?? difference(best, other);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The option that teaches most beside the best, which is first: the nearest mistake, or else the costliest. */
export function instructive([, ...others]: Option[]): Option | undefined {
  const byCost = others.sort((a, b) => a.cost - b.cost);
  return byCost.find(({ cost }) => cost >= mistake) ?? byCost.at(-1);
}

/** Whether a move saves points at the price of a place. */
export const risksPlace = (option: Option, best: Option): boolean => protectsPlace(best, option) !== undefined;

function protectsPlace(safer: Option, other: Option): string | undefined {
  const givenUp = safer.points - other.points;
  if (safer.cost >= inaccuracy || givenUp < inaccuracy || safer.place >= other.place) return undefined;
  // Late in a game a twentieth of a place can be worth several points.
  const [place, otherPlace] = [safer, other].map((option) =>
    option.place.toLocaleString(language.value, { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
  );
  if (!place || !otherPlace || place === otherPlace) return undefined;
  return words().place(move(safer, other), decimal(givenUp), place, move(other, safer), otherPlace);
}

function difference(best: Option, other: Option): string {
  const [better, worse] = [move(best, other), move(other, best)];
  if (other.cost < inaccuracy) return words().same(worse, better);

  const hearts = other.hearts - best.hearts;
  const [largest] = events
    .map((each) => ({ ...each, gap: other[each.chance] - best[each.chance] }))
    .filter(({ gap, points }) => Math.abs(gap) >= 0.02 && gap * points > Math.max(0, hearts))
    .sort((a, b) => b.gap * b.points - a.gap * a.points);
  if (largest) {
    const { event, chance, gap } = largest;
    const [likelier, rarer] = gap > 0 ? [other, best] : [best, other];
    const outOf = Math.abs(gap) >= 0.15 ? 10 : 100;
    const [more, less] = [often(likelier[chance], outOf), often(rarer[chance], outOf)];
    return words().chance(event, move(likelier, rarer), more, move(rarer, likelier), less);
  }
  if (hearts >= 0.2) return words().hearts(worse, decimal(other.hearts), better, decimal(best.hearts));
  return words().points(worse, decimal(other.cost), better);
}

function often(chance: number, outOf: number): Often {
  // A chance is a sum of fractions, which may miss 1 by a rounding error.
  if (chance > 1 - 1e-9) return { adverb: words().always };
  if (chance === 0) return { adverb: words().never };
  const times = Math.round(chance * outOf);
  if (times === 0) return { adverb: words().almostNever };
  return times === outOf ? { adverb: words().almostAlways } : { count: words().times(times, outOf) };
}

/** Names a move. Of a pass it names only the cards that the other pass does not have. */
function move(option: Option, other: Option): string {
  const cards = sorted(without(option.cards.map(cardOf), other.cards.map(cardOf)));
  const named = list(cards.map((card) => words().card(cardName(card), rankOf(card))));
  return option.cards.length > 1 ? words().passing(named) : words().playing(named);
}
