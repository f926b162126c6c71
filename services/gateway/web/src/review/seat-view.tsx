import type { ComponentChildren } from "preact";
import { SuitMark } from "../cards/face";
import { type Player, type Seat, Suit } from "../gen/corazones/game/v1/game_pb";
import { figure, t } from "../i18n";
import { nameAt, nameOf, sideOf } from "../table/seats";
import { Trick } from "../table/trick";
import { Breakable } from "../ui/name";
import { Cards } from "./judgement";
import type { Position } from "./position";
import { words } from "./words";

interface Props {
  players: Player[];
  seat: Seat;
  position: Position;
}

/** The table as one seat saw it. Its children are the instruction and the hand. */
export function SeatView({ players, seat, position, children }: Props & { children: ComponentChildren }) {
  return (
    <div class="seat-view baize cloth">
      {players.map((player, i) => (
        <p key={player.seat} class={`sitter ${sideOf(player.seat, seat)}`}>
          <Breakable class="name" name={nameOf(player)} />
          <span>
            <span class="sr-only">{t().thisHand}</span>
            <SuitMark suit={Suit.HEARTS} /> {figure(position.points[i] ?? 0)}
          </span>
          <span>
            {t().total} {figure(position.totals[i] ?? 0)}
          </span>
        </p>
      ))}
      <div class="centre">
        <Trick plays={position.trick} players={players} viewer={seat} />
      </div>
      {children}
    </div>
  );
}

/** What a player with a good memory would know: the pass, and the tricks so far. */
export function Memory({ players, position: { passed, received, earlier } }: Omit<Props, "seat">) {
  const lines = [
    ...(passed.length > 0 ? [{ label: words().passed, cards: passed }] : []),
    ...(received.length > 0 ? [{ label: words().received, cards: received }] : []),
    ...earlier.map(({ plays, taker, points }, i) => ({
      label: `${t().trickNumber(i + 1)} · ${t().takesTrick(nameAt(players, taker), points)}`,
      cards: plays.map(({ card }) => card),
    })),
  ];
  if (lines.length === 0) return null;
  return (
    <details class="panel">
      <summary>{words().soFar}</summary>
      <ul class="rows">
        {lines.map(({ label, cards }) => (
          <li key={label}>
            <span class="grows">{label}</span>
            <Cards cards={cards} />
          </li>
        ))}
      </ul>
    </details>
  );
}
