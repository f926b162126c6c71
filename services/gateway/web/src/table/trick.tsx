import "./trick.css";
import { Face } from "../cards/face";
import type { Player, Seat } from "../gen/corazones/game/v1/game_pb";
import { nameAt, sideOf } from "./seats";
import type { Played } from "./state";

interface Props {
  plays: Played[];
  players: Player[];
  viewer: Seat;
  taker?: Seat;
  /** The cards slide away to the taker. */
  swept?: boolean;
}

/** Up to four cards, each in front of whoever played it. */
export function Trick({ plays, players, viewer, taker, swept }: Props) {
  return (
    <ol class={`trick${swept && taker ? ` swept ${sideOf(taker, viewer)}` : ""}`} aria-hidden={swept}>
      {plays.map(({ seat, card }) => (
        <li
          key={card}
          class={`${sideOf(seat, viewer)}${seat === taker ? " takes" : ""}`}
          style={{ "--tilt": `${((card * 7) % 9) - 4}deg` }}
        >
          <span class="sr-only">{nameAt(players, seat)}</span>
          <Face card={card} />
        </li>
      ))}
    </ol>
  );
}
