import { figure, t } from "../i18n";
import type { HandAccount } from "./account";
import { decimal } from "./decimal";
import { words } from "./words";

/** Less than this shows as 0.0. */
const least = 0.05;

/** How much of each hand's result was the cards, the play and luck. */
export function Hands({ hands }: { hands: HandAccount[] }) {
  return (
    <section class="panel">
      <h2>{words().hands.title}</h2>
      <small>{words().hands.luckIs}</small>
      <ul class="rows review-hands">
        {hands.map((hand) => (
          <li key={hand.handNumber}>
            <div>
              <strong>
                {t().handNumber(hand.handNumber)} ·{" "}
                {hand.result ? t().totalPoints(figure(hand.result.points)) : t().unfinished}
              </strong>
              <p>{inWords(hand)}</p>
              {hand.result?.moon && <small>{words().hands.moonCounts}</small>}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function inWords({ cards, play, standIn, result }: HandAccount): string {
  const { hands } = words();
  const luck = result?.luck ?? 0;
  return [
    hands.cards(decimal(cards)),
    play !== undefined && (play < least ? hands.cleanPlay : hands.play(decimal(play))),
    standIn >= least && hands.standIn(decimal(standIn)),
    luck >= least && hands.badLuck(decimal(luck)),
    luck <= -least && hands.goodLuck(decimal(-luck)),
  ]
    .filter(Boolean)
    .join(" ");
}
