import "./plate.css";
import { useState } from "preact/hooks";
import { SuitMark } from "../cards/face";
import { Suit } from "../gen/corazones/game/v1/game_pb";
import { Phase, type SeatState, SeatStatus } from "../gen/corazones/table/v1/table_pb";
import { figure, t } from "../i18n";
import { openTableId } from "../lobby/view";
import { ReportButton } from "../moderation/report";
import { Avatar } from "../ui/avatar";
import { Icon } from "../ui/icon";
import { Breakable } from "../ui/name";
import { useTimeLeft } from "../ui/time";
import { statusText } from "./narrate";
import { nameOf, playerAt, sideOf } from "./seats";
import type { TableState } from "./state";

/** A seat at the table: who is in it, their points, and their clock. */
export function Plate({ state, seat }: { state: TableState; seat: SeatState }) {
  const player = playerAt(state.players, seat.seat);
  const acting = state.waitingFor.includes(seat.seat);
  const absent = seat.status === SeatStatus.AWAY || seat.status === SeatStatus.FORFEITED;
  const stopped = !!(state.pause ?? state.abandonAt);
  const absence = stopped && seat.status === SeatStatus.AWAY ? t().awayUnplayed : statusText(seat.status);
  const done = state.phase === Phase.READYING ? seat.ready : state.phase === Phase.PASSING && seat.hasPassed;
  const own = seat.seat === state.seat;
  const backs = own ? 0 : seat.cardCount;
  return (
    <div
      class={`plate ${sideOf(seat.seat, state.seat)}${own ? "" : " other"}`}
      data-acting={acting}
      data-absent={absent}
    >
      <div class="portrait">
        {Array.from({ length: backs }, (_, i) => (
          <span key={i} class="fan" style={{ "--place": i - (backs - 1) / 2 }} />
        ))}
        <Avatar name={nameOf(player)} bot={absent || !!player?.botLevel} />
        {acting && state.deadline && <Clock key={state.deadline} deadline={state.deadline} turnMs={state.turnMs} />}
        {done && (
          <span class="done">
            <Icon name="check" label={state.phase === Phase.READYING ? t().isReady : t().hasPassed} />
          </span>
        )}
        <ReportButton userId={player?.userId} name={player?.name} tableId={openTableId.value} />
      </div>
      <div class="about">
        <Breakable class="name" name={nameOf(player)} program={player?.program} />
        <span class="tally">
          <span title={t().total}>
            <span class="sr-only">{t().total}</span> {figure(seat.total)}
          </span>
          {seat.points !== 0 && (
            <span class="taken" key={seat.points} title={t().thisHand}>
              <span class="sr-only">{t().thisHand}</span>
              <SuitMark suit={Suit.HEARTS} />
              {figure(seat.points)}
            </span>
          )}
        </span>
        {absent && <span class="absence">{absence}</span>}
      </div>
    </div>
  );
}

function Clock({ deadline, turnMs }: { deadline: number; turnMs: number }) {
  const left = useTimeLeft(deadline);
  // The first Ready may have longer than a turn.
  const [whole] = useState(Math.max(turnMs, left));
  const seconds = Math.ceil(left / 1000);
  return (
    <span class="clock" data-urgent={left < Math.min(10_000, turnMs / 2)}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18.5" pathLength={1} stroke-dasharray={`${left / whole} 1`} />
      </svg>
      {seconds <= 60 && (
        <span role="timer" aria-label={t().secondsLeft(seconds)}>
          {seconds}
        </span>
      )}
    </span>
  );
}
