import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Card, without } from "../cards/card";
import { visible } from "../device";
import type { Option } from "../gen/corazones/game/v1/game_pb";
import { Action, Phase } from "../gen/corazones/table/v1/table_pb";
import { t } from "../i18n";
import { HintReason } from "../review/parts";
import { Button } from "../ui/button";
import { Icon } from "../ui/icon";
import type { Feed } from "./feed";
import { Hand } from "./hand";
import { Hint } from "./hint";
import { instruction, whyIllegal } from "./instruction";
import { isBot, passTarget, sideOf } from "./seats";
import { ownSeat, type TableState } from "./state";

/** What the player has done towards one decision. */
interface Draft {
  turn?: string;
  picked: Card[];
  hinted: Card[];
  /** The figures behind the hint. */
  options?: Option[];
  objection?: string;
}

// It outlasts the page, so that cards stay picked while the player looks round the lobby during a pause.
const saved = signal<Draft>({ picked: [], hinted: [] });

function setDraft(draft: Draft): void {
  saved.value = draft;
}

/** The player's hand, and the line above it that asks for each decision. */
export function Controls({ feed, state }: { feed: Feed; state: TableState }) {
  const { prompt } = feed;
  const turn = (prompt ?? state.suspended)?.turn;
  const draft: Draft = saved.value.turn === turn ? saved.value : { turn, picked: [], hinted: [] };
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
    if (!choosing) return;
    if (!prompt.choices.includes(card)) setDraft({ ...draft, objection: whyIllegal(state, card) });
    else if (!passing) feed.answer([card]);
    else if (picked.includes(card)) setDraft({ ...draft, picked: without(picked, [card]), objection: undefined });
    else if (picked.length < 3) setDraft({ ...draft, picked: [...picked, card] });
    else setDraft({ ...draft, objection: t().onlyThree });
  }

  return (
    <>
      {state.seat > 0 && (
        <Hand
          key={state.handNumber}
          cards={without(state.hand, feed.unconfirmed)}
          legal={choosing ? prompt.choices : undefined}
          picked={passing || state.suspended?.action === Action.PASS ? draft.picked : undefined}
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
        {state.pause && ownSeat(state) && (
          <Button class="gold" onClick={() => feed.setPaused(false)}>
            {t().resume}
          </Button>
        )}
        {prompt?.action === Action.READY && !readyAtOnce && (
          <button type="button" class="gold" ref={takeFocus} onClick={() => feed.answer()}>
            {state.phase === Phase.READYING ? t().ready : t().imBack}
          </button>
        )}
      </div>
      {choosing && !draft.objection && draft.options?.[1] && <HintReason options={draft.options} />}
      {alone && state.seat > 0 && !state.noHints && (
        <Hint
          tableId={feed.tableId}
          state={state}
          disabled={!choosing}
          onHint={(turn, hinted, options) => setDraft({ turn, hinted, options, picked: passing ? hinted : [] })}
        />
      )}
    </>
  );
}

function takeFocus(button: HTMLElement | null): void {
  if (!document.activeElement?.closest("input")) button?.focus();
}
