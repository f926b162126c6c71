import { useEffect, useState } from "preact/hooks";
import { tables } from "../api/clients";
import { type Card, cardOf, without } from "../cards/card";
import { visible } from "../device";
import { Action, Phase } from "../gen/corazones/table/v1/table_pb";
import { t } from "../i18n";
import { load, save } from "../storage";
import { ask } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { report } from "../ui/notices";
import type { Feed } from "./feed";
import { Hand } from "./hand";
import { instruction, whyIllegal } from "./instruction";
import { isBot, passTarget, sideOf } from "./seats";
import type { TableState } from "./state";

/** What the player has done towards one decision. */
interface Draft {
  turn?: string;
  picked: Card[];
  hinted: Card[];
  objection?: string;
}

const hintedKey = "corazones.hinted.v1";

/** The player's hand, and the line above it that asks for each decision. */
export function Controls({ feed, state }: { feed: Feed; state: TableState }) {
  const { prompt } = feed;
  const blank: Draft = { turn: prompt?.turn, picked: [], hinted: [] };
  const [saved, setDraft] = useState(blank);
  const draft = saved.turn === prompt?.turn ? saved : blank;
  const passing = prompt?.action === Action.PASS;
  const choosing = passing || prompt?.action === Action.PLAY;
  const alone = state.players.filter(isBot).length === 3;

  // Bots are always ready, so there is nobody to get ready for.
  const readyAtOnce = alone && visible.value && prompt?.action === Action.READY && state.phase === Phase.READYING;
  useEffect(() => {
    if (readyAtOnce) feed.answer();
  }, [readyAtOnce, feed]);

  function choose(card: Card) {
    const { picked } = draft;
    if (!choosing) setDraft({ ...draft, objection: undefined });
    else if (!prompt.choices.includes(card)) setDraft({ ...draft, objection: whyIllegal(state, card) });
    else if (!passing) feed.answer([card]);
    else if (picked.includes(card)) setDraft({ ...draft, picked: without(picked, [card]), objection: undefined });
    else if (picked.length < 3) setDraft({ ...draft, picked: [...picked, card] });
    else setDraft({ ...draft, objection: t().onlyThree });
  }

  async function hint() {
    if (load(hintedKey) !== feed.tableId && !(await ask(t().hint, t().hintCosts, t().showHint))) return;
    const { cards, turn } = await tables.getHint({ tableId: feed.tableId });
    save(hintedKey, feed.tableId);
    const hinted = cards.map(cardOf);
    setDraft({ turn, hinted, picked: passing ? hinted : [] });
  }

  return (
    <>
      {state.seat > 0 && (
        <Hand
          key={state.handNumber}
          cards={without(state.hand, feed.unconfirmed)}
          legal={choosing ? prompt.choices : undefined}
          picked={passing ? draft.picked : undefined}
          received={state.hand.length === 13 ? state.received : []}
          hinted={draft.hinted}
          turn={choosing ? prompt.turn : undefined}
          onChoose={choose}
        />
      )}
      <div class="instruction" data-mine={!!prompt} data-objection={!!draft.objection}>
        {/* Others' turns pass too quickly to be worth reading out. */}
        <p role="status">{prompt && (draft.objection ?? instruction(state, prompt))}</p>
        {!prompt && <p>{instruction(state)}</p>}
        {passing && (
          <button
            type="button"
            class="gold"
            disabled={draft.picked.length < 3}
            onClick={() => feed.answer(draft.picked)}
          >
            <Icon name="arrow" class={`to-${sideOf(passTarget(state.seat, state.direction), state.seat)}`} />
            {t().pass[state.direction - 1]}
          </button>
        )}
        {prompt?.action === Action.READY && !readyAtOnce && (
          <button type="button" class="gold" ref={takeFocus} onClick={() => feed.answer()}>
            {state.phase === Phase.READYING ? t().ready : t().imBack}
          </button>
        )}
      </div>
      {alone && state.seat > 0 && (
        <button type="button" class="tool hint" disabled={!choosing} onClick={() => hint().catch(report)}>
          <Icon name="bulb" label={t().hint} />
        </button>
      )}
    </>
  );
}

function takeFocus(button: HTMLElement | null): void {
  if (!document.activeElement?.closest("input")) button?.focus();
}
