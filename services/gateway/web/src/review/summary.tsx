import { cardOf } from "../cards/card";
import type { Seat } from "../gen/corazones/game/v1/game_pb";
import { Verdict } from "../gen/corazones/rating/v1/review_pb";
import { t } from "../i18n";
import type { Account } from "./account";
import { linkToTurn, type Turn } from "./address";
import { decimal } from "./decimal";
import { Cards, Judgement, turnInWords } from "./judgement";
import { words } from "./words";

interface Props {
  tableId: string;
  seat: Seat;
  account: Account;
  onShow(turn: Turn): void;
}

export function Costliest({ tableId, seat, account, onShow }: Props) {
  return (
    <section class="panel">
      <h2>{words().costliest}</h2>
      {account.costliest.length === 0 && <p>{account.own.length > 0 ? words().noMistakes : words().noDecisions}</p>}
      <ol class="costliest">
        {account.costliest.map((decision) => (
          <li key={turnInWords(decision)} class="column">
            <div class="title-row">
              <h3>{turnInWords(decision)}</h3>
              <Cards cards={decision.chosen.map(cardOf)} />
            </div>
            <Judgement decision={decision} />
            <div class="actions">
              <button type="button" class="small" onClick={() => onShow(decision)}>
                {words().show}
              </button>
              <a class="button small" href={linkToTurn("try", tableId, seat, decision)}>
                {t().tryAgain}
              </a>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** The cost a hand, and how many decisions had each verdict. `all` counts the seat's, whoever made them. */
export function Totals({ account: { own, costPerHand }, all }: { account: Account; all: number }) {
  const counts = words().verdictCounts.map((label, i) => {
    return `${label}: ${own.filter(({ verdict }) => verdict === Verdict.GOOD + i).length}`;
  });
  return (
    <section class="panel">
      {costPerHand !== undefined && (
        <p class="figure">
          {decimal(costPerHand)} <small>{words().costPerHand}</small>
        </p>
      )}
      <p>{counts.join(" · ")}</p>
      {all > own.length && <p class="stand-in">{words().leftOut(all - own.length)}</p>}
      <small>{words().noHindsight}</small>
    </section>
  );
}
