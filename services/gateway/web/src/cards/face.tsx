import "./cards.css";
import { Rank, Suit } from "../gen/corazones/game/v1/game_pb";
import { type Card, queenOfSpades, rankOf, suitOf } from "./card";
import { Court } from "./court";
import { cardName, suitName } from "./names";
import { pipPlaces, rankStrokes, suitShapes } from "./shapes";

export { cardName, suitName };

/** A card's face, as wide as its container says. It takes its accessible name from the card. */
export function Face({ card }: { card: Card }) {
  const rank = rankOf(card);
  const suit = suitOf(card);
  const shape = suitShapes[suit];
  const pipSize = rank >= Rank.NINE ? 0.64 : 0.74;
  const half = (
    <>
      <path class="index" d={rankStrokes[rank - Rank.TWO]} transform="translate(-42 -60)" />
      <path fill="currentColor" d={shape} transform="translate(-34 -20.5)" />
      {rank >= Rank.JACK && rank <= Rank.KING && <Court rank={rank} suit={suit} />}
    </>
  );
  return (
    <svg
      class={`face suit-${suit}${card === queenOfSpades ? " lady" : ""}`}
      viewBox="-50 -70 100 140"
      role="img"
      aria-label={cardName(card)}
    >
      <rect class="stock" x="-49.5" y="-69.5" width="99" height="139" rx="8" />
      {rank <= Rank.TEN && <rect class="inset" x="-20.5" y="-54" width="41" height="108" rx="6" />}
      {half}
      <g transform="rotate(180)">{half}</g>
      {pipPlaces[rank - Rank.TWO]?.map(([x, y]) => (
        <path
          key={`${x} ${y}`}
          fill="currentColor"
          d={shape}
          transform={`translate(${x} ${y}) scale(${y > 0 ? -pipSize : pipSize})`}
        />
      ))}
      {rank === Rank.ACE && (
        <>
          <ellipse class="halo" rx="21" ry="34" />
          <path fill="currentColor" d={shape} transform="scale(1.7)" />
        </>
      )}
    </svg>
  );
}

/** Four hearts for four players: the mark of Corazones, in a box of 46 by 46 around the origin. */
export function Rosette() {
  return (
    <g class="rosette">
      {[0, 90, 180, 270].map((angle) => (
        <path key={angle} d={suitShapes[Suit.HEARTS]} transform={`rotate(${angle}) translate(0 -12.5)`} />
      ))}
    </g>
  );
}

export function SuitMark({ suit }: { suit: Suit }) {
  return (
    <svg class="suit-mark" viewBox="-11 -11 22 22" aria-hidden="true">
      <path fill="currentColor" d={suitShapes[suit]} />
    </svg>
  );
}
