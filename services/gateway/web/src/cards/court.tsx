import { Rank, type Suit } from "../gen/corazones/game/v1/game_pb";
import { suitShapes } from "./shapes";

/** The upper half of a jack, queen or king, drawn around the card's centre. */
export function Court({ rank, suit }: { rank: Rank; suit: Suit }) {
  return (
    <g class="court">
      {rank === Rank.QUEEN && <path class="hair" d="M-12-44C-19-36-14-28-19-19H19C14-28 19-36 12-44Z" />}
      {rank === Rank.JACK && <path class="gold" d="M-12-44Q-16-32-13-25H13Q16-32 12-44Z" />}
      {rank === Rank.KING && <path class="hair" d="M-12-44Q-17-33-14-24H14Q17-33 12-44Z" />}
      <path class="robe" d="M-27 .3C-26-14-19-20-8-23H8C19-20 26-14 27 .3Z" />
      <path class="gold" d="M-15-20.5-8-23H8L15-20.5 9 .3H-9Z" />
      <path class="paper" d="M-9-23H9L5.5 .3H-5.5Z" />
      <path class="skin" d="M-4-27H4V-22L0-18-4-22Z" />
      <path class="skin" d="M-10-44H10V-35C10-28 5-24 0-24S-10-28-10-35Z" />
      {rank === Rank.KING && (
        <>
          <path class="hair" d="M-10-34Q-5-30 0-32.5 5-30 10-34C10-24 5-19 0-15-5-19-10-24-10-34Z" />
          <path class="gold" d="M-12-43-15-58-7-51 0-61 7-51 15-58 12-43Z" />
          <path class="robe" d="M-12.7-46.5H12.7L12-43H-12Z" />
        </>
      )}
      {rank === Rank.QUEEN && (
        <>
          <path class="hair" d="M-11-35V-45H11V-35Q4-38 0-43-4-38-11-35Z" />
          <path class="gold" d="M-11-44-14-54Q-8-50-6-49L0-57 6-49Q8-50 14-54L11-44Z" />
          <circle class="robe" cy="-59" r="2.2" />
          <circle class="robe" cx="-14.5" cy="-55.5" r="1.8" />
          <circle class="robe" cx="14.5" cy="-55.5" r="1.8" />
        </>
      )}
      {rank === Rank.JACK && (
        <>
          <path class="gold" d="M4-50C8-60 17-62 24-60 21-53 14-49 4-50Z" />
          <path class="robe" d="M-12-42C-20-46-13-55 0-55S18-47 12-42Z" />
        </>
      )}
      <path class="features" d="M-6.5-36q2 1.6 4 0M2.5-36q2 1.6 4 0" />
      <path class="lips" d="M-2.5-29.3Q0-26.3 2.5-29.3Z" />
      <path fill="currentColor" d={suitShapes[suit]} transform="translate(0 -8) scale(.45)" />
      <path class="trim" d="M-21-3V-8M-16-3V-11M21-3V-8M16-3V-11" />
    </g>
  );
}
