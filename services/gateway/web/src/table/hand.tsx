import "./hand.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card } from "../cards/card";
import { cardName, Face } from "../cards/face";
import { t } from "../i18n";

interface Props {
  cards: Card[];
  /** The cards that may be chosen now, if it is the player's turn. */
  legal?: Card[];
  /** The cards picked so far, if this turn is for picking several. */
  picked?: Card[];
  received: Card[];
  hinted: Card[];
  /** Names the turn. A new one brings the keyboard's focus to the first legal card. */
  turn?: string;
  onChoose(card: Card): void;
}

/** The player's cards: one tab stop, with the arrow keys moving inside it. */
export function Hand({ cards, legal, picked, received, hinted, turn, onChoose }: Props) {
  const group = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState<Card>();
  const tabStop = cards.find((card) => card === focused) ?? cards[0];
  const focus = (card?: Card) =>
    group.current?.querySelector<HTMLElement>(`[data-card="${card}"]`)?.focus({ preventScroll: true });

  useLayoutEffect(() => {
    const busyElsewhere = document.activeElement?.closest("input, select, dialog, aside, header");
    if (turn && !busyElsewhere) focus(hinted[0] ?? legal?.[0]);
  }, [turn, hinted[0]]);

  function onKeyDown(event: KeyboardEvent) {
    // A key that is held down would go on to play the next turn's first card.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    const at = cards.indexOf(tabStop ?? -1);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    focus(cards.at(to));
  }

  // A phone shows a long hand in two rows, so that every card is wide enough for a thumb.
  const upper = cards.length > 7 ? Math.ceil(cards.length / 2) : 0;
  return (
    <div class="hand" role="toolbar" aria-label={t().yourHand} ref={group} onKeyDown={onKeyDown}>
      {cards.map((card, i) => {
        const notes = [received.includes(card) && t().receivedCard, hinted.includes(card) && t().hint];
        return (
          <button
            key={card}
            type="button"
            class="card"
            data-card={card}
            data-legal={legal?.includes(card)}
            data-received={received.includes(card)}
            data-hinted={hinted.includes(card)}
            style={{
              "--place": i - (cards.length - 1) / 2,
              "--row-place": i < upper ? i - (upper - 1) / 2 : i - upper - (cards.length - upper - 1) / 2,
              "--row": i < upper ? 1 : 0,
            }}
            tabIndex={card === tabStop ? 0 : -1}
            aria-label={[cardName(card), ...notes].filter(Boolean).join(", ")}
            aria-disabled={!legal?.includes(card)}
            aria-pressed={picked?.includes(card)}
            onFocus={() => setFocused(card)}
            // The second click of a double click would land on whichever card slid under the pointer.
            onClick={(event) => (picked || event.detail < 2) && onChoose(card)}
          >
            <Face card={card} />
          </button>
        );
      })}
    </div>
  );
}
