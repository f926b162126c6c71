import { type ApiCard, cardOf, sorted } from "../cards/card";
import { Face } from "../cards/face";
import { type Decision, Verdict } from "../gen/corazones/rating/v1/review_pb";
import { t } from "../i18n";
import type { Turn } from "./address";
import { decimal } from "./decimal";
import { instructive, risksPlace, sentence } from "./sentence";
import { words } from "./words";

const keyOf = (cards: ApiCard[]): string => sorted(cards.map(cardOf)).join();

export const turnInWords = ({ handNumber, playNumber }: Turn): string =>
  `${t().handNumber(handNumber)} · ${playNumber ? t().trickNumber(Math.ceil(playNumber / 4)) : words().thePass}`;

export function verdictInWords({ verdict, cost, chosen, options: [best, ...others] }: Decision): string {
  if (verdict > Verdict.GOOD) return words().cost(words().verdicts[verdict - Verdict.INACCURACY] ?? "", decimal(cost));
  const other = others.find(({ cards }) => keyOf(cards) === keyOf(chosen));
  if (!best || !other) return words().bestMove;
  return risksPlace(other, best) ? words().risksPlace : words().goodMove;
}

/** A decision's verdict, and the sentence that says why. */
export function Judgement({ decision }: { decision: Decision }) {
  const { options, chosen, verdict } = decision;
  const [best] = options;
  const other = options.slice(1).find(({ cards }) => keyOf(cards) === keyOf(chosen)) ?? instructive(options);
  return (
    <>
      <p class="verdict" data-good={verdict === Verdict.GOOD}>
        {verdictInWords(decision)}
      </p>
      {best && other && <p class="why">{sentence(best, other)}</p>}
      {verdict === Verdict.GOOD && decision.cost >= 0.5 && <small>{words().withinNoise}</small>}
    </>
  );
}

/** Each move that was weighed, with what it costs. */
export function Options({ decision: { options, chosen } }: { decision: Decision }) {
  return (
    <>
      <ul class="options">
        {options.map(({ cards, cost }, i) => {
          const isChosen = keyOf(cards) === keyOf(chosen);
          return (
            <li key={keyOf(cards)} data-chosen={isChosen} data-best={i === 0}>
              <Cards cards={cards.map(cardOf)} />
              <strong>+{decimal(cost)}</strong>
              {i === 0 && <span class="up">{words().best}</span>}
              {isChosen && <span>{words().chosen}</span>}
            </li>
          );
        })}
      </ul>
      <small>{words().figuresMean}</small>
    </>
  );
}

export function Cards({ cards }: { cards: number[] }) {
  return (
    <span class="few-cards">
      {cards.map((card) => (
        <Face key={card} card={card} />
      ))}
    </span>
  );
}
