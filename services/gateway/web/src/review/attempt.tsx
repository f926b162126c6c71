import "./attempt.css";
import "./review.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Card, without } from "../cards/card";
import type { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { t } from "../i18n";
import { Terms } from "../lobby/terms";
import { playersInHand } from "../records/notes";
import { Hand } from "../table/hand";
import { whyIllegal } from "../table/instruction";
import { Pending, useLoad } from "../ui/load";
import type { Turn } from "./address";
import { tryMove } from "./calls";
import { Judgement, Options, turnInWords } from "./judgement";
import { positionAt } from "./position";
import { Memory, SeatView } from "./seat-view";
import { words } from "./words";

interface Props {
  game: Game;
  seat: Seat;
  turn: Turn;
  /** What may be done once the move has been judged. */
  children: ComponentChildren;
}

/** One try at a decision, from what its seat saw then. */
export function Attempt({ game, seat, turn, children }: Props) {
  const [picked, setPicked] = useState<Card[]>([]);
  const [objection, setObjection] = useState("");
  const [move, setMove] = useState<Card[]>();
  const position = positionAt(game, seat, turn);
  if (!position) return <p class="empty">{words().noSuchDecision}</p>;

  const { hand, legal, trick, earlier, direction, heartsBroken } = position;
  const players = playersInHand(game, turn.handNumber);
  const passing = turn.playNumber === 0;
  const instruction = passing ? t().pickThree : trick.length > 0 ? t().yourTurn : t().yourLead;
  const shown =
    move && !passing ? { ...position, trick: [...trick, ...move.map((card) => ({ seat, card }))] } : position;

  function choose(card: Card) {
    if (move) return;
    setObjection("");
    if (!legal.includes(card)) setObjection(whyIllegal({ trick, hand, lastTrick: earlier.at(-1) }, card));
    else if (!passing) setMove([card]);
    else if (picked.includes(card)) setPicked(without(picked, [card]));
    else if (picked.length < 3) setPicked([...picked, card]);
    else setObjection(t().onlyThree);
  }

  return (
    <div class="halves attempt">
      <div class="column">
        <div class="title-row">
          <strong>
            {turnInWords(turn)}
            {heartsBroken && ` · ${t().heartsBroken}`}
          </strong>
          <Terms {...game} />
        </div>
        <SeatView players={players} seat={seat} position={shown}>
          <Hand
            cards={passing ? hand : without(hand, move ?? [])}
            legal={move ? undefined : legal}
            picked={passing ? picked : undefined}
            received={[]}
            hinted={[]}
            onChoose={choose}
          />
          <div class="instruction" data-mine="true" data-objection={!!objection}>
            <p role="status">{!move && (objection || instruction)}</p>
            {passing && !move && (
              <button type="button" class="gold" disabled={picked.length < 3} onClick={() => setMove(picked)}>
                {t().pass[direction - 1]}
              </button>
            )}
          </div>
        </SeatView>
      </div>
      <div class="column">
        {move && (
          <Answer tableId={game.tableId} seat={seat} turn={turn} cards={move}>
            {children}
          </Answer>
        )}
        <Memory players={players} position={position} />
      </div>
    </div>
  );
}

function Answer({ turn, children, ...move }: Omit<Props, "game"> & { tableId: string; cards: Card[] }) {
  const [busy, setBusy] = useState(false);
  const { handNumber, playNumber } = turn;
  const loading = useLoad((signal) => tryMove({ ...move, handNumber, playNumber }, () => setBusy(true), signal));
  const decision = loading.value;
  return (
    <section class="panel decision">
      {decision ? (
        <>
          <div class="column said" tabIndex={-1} ref={takeFocus}>
            <Judgement decision={decision} />
          </div>
          <Options decision={decision} />
          <div class="actions">{children}</div>
        </>
      ) : (
        <>
          <p role="status">{busy && loading.error === undefined && words().busy}</p>
          <Pending of={loading} />
        </>
      )}
    </section>
  );
}

function takeFocus(verdict: HTMLElement | null): void {
  verdict?.focus({ preventScroll: true });
  verdict?.scrollIntoView({ block: "nearest" });
}
