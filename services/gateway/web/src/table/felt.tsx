import "./felt.css";
import type { ComponentChildren } from "preact";
import { Rosette, SuitMark } from "../cards/face";
import { Suit } from "../gen/corazones/game/v1/game_pb";
import { Action } from "../gen/corazones/table/v1/table_pb";
import { t } from "../i18n";
import { handInWords, lengthInWords } from "../lobby/terms";
import { Controls } from "./controls";
import type { Feed } from "./feed";
import { Moon } from "./moon";
import { Plate } from "./plate";
import { HandScores } from "./scores";
import { nameAt } from "./seats";
import type { TableState } from "./state";
import { Trick } from "./trick";

/** A game in play. Its children are the buttons in the corners. */
export function Felt({ feed, state, children }: { feed: Feed; state: TableState; children: ComponentChildren }) {
  const { players, seat, lastTrick, clearing } = state;
  const mine = state.prompt?.action === Action.PLAY ? feed.unconfirmed.map((card) => ({ seat, card })) : [];
  // Each trick keeps its key from its first card until it is swept away, so that no card is drawn arriving twice.
  const tricks = [
    ...(lastTrick && clearing ? [{ ...lastTrick, swept: clearing === "swept" }] : []),
    { plays: [...state.trick, ...mine] },
  ];
  return (
    <div class="felt baize">
      <div class="places cloth">
        <div class="facts">
          {state.handNumber > 0 && <strong>{handInWords(state.handNumber, state.rules)}</strong>}
          {!(state.handNumber && state.rules?.handCount) && <span>{lengthInWords(state.rules)}</span>}
          {state.occasion?.dailyDate && <span>{t().dailyDeal}</span>}
          {state.heartsBroken && (
            <span class="broken">
              <SuitMark suit={Suit.HEARTS} /> {t().heartsBroken}
            </span>
          )}
          {!seat && <span>{t().watching}</span>}
        </div>
        {state.seats.map((each) => (
          <Plate key={each.seat} state={state} seat={each} />
        ))}
        <div class="centre">
          <svg class="inlay" viewBox="-50 -50 100 100" aria-hidden="true">
            <circle r="48" />
            <Rosette />
          </svg>
          {tricks.map(
            (trick) => trick.plays[0] && <Trick key={trick.plays[0].card} {...trick} players={players} viewer={seat} />,
          )}
          {state.scored && mine.length === 0 && (
            <HandScores players={players} scored={state.scored} number={state.sheet.length} />
          )}
        </div>
        <Controls feed={feed} state={state} />
        {children}
      </div>
      {state.moon && (
        <Moon text={state.moon === seat ? t().youShotTheMoon : t().shotTheMoon(nameAt(players, state.moon))} />
      )}
    </div>
  );
}
