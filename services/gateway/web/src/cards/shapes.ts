import { Suit } from "../gen/corazones/game/v1/game_pb";

/** The suits, each in a box of 20 by 20 around the origin. */
export const suitShapes: Record<Suit, string> = {
  [Suit.UNSPECIFIED]: "",
  [Suit.CLUBS]:
    "M0-10a4.8 4.8 0 0 1 3.9 7.6A4.8 4.8 0 1 1 1.1 4.5Q1.3 8 4 10h-8Q-1.3 8-1.1 4.5A4.8 4.8 0 1 1-3.9-2.4 4.8 4.8 0 0 1 0-10Z",
  [Suit.DIAMONDS]: "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5Z",
  [Suit.SPADES]:
    "M0-10.5C3-6 9.5-2.5 9.5 2.3A4.5 4.5 0 0 1 1.1 4.6Q1.3 8 4 10h-8Q-1.3 8-1.1 4.6A4.5 4.5 0 0 1-9.5 2.3C-9.5-2.5-3-6 0-10.5Z",
  [Suit.HEARTS]: "M0 10C-3 6-10 1.5-10-4A5.2 5.2 0 0 1 0-6 5.2 5.2 0 0 1 10-4C10 1.5 3 6 0 10Z",
};

/** The indices from two to ace, as strokes in a box of 16 by 24, so that no device's fonts can spoil them. */
export const rankStrokes: readonly string[] = [
  "M1 6.5C1-2 15-2 15 6.5 15 12.5 3 16 1 24H15.5",
  "M2 0H14L7 9.5C18 8.5 18 24 7.5 24Q3 24 1 20.5",
  "M12 24V0L0 17H16.5",
  "M14 0H3.5L2 11C8 7 15 9.5 15 16.5 15 25 4 26 1 20.5",
  "M12 0C5 2 1 9 1 17A7 7 0 0 0 15 17C15 8.5 4 8 1.3 15",
  "M1 0H15Q7 11 6 24",
  "M8 10.5C0 10.5 0 0 8 0S16 10.5 8 10.5C-1.5 10.5-1.5 24 8 24S17.5 10.5 8 10.5Z",
  "M4 24C11 22 15 15 15 7A7 7 0 0 0 1 7C1 15.5 12 16 14.7 9",
  "M-2 2.5 0.5 0V24M7.5 6a5.5 6 0 0 1 11 0V18a5.5 6 0 0 1-11 0Z",
  "M7 0H13.5V17.5C13.5 26 1.5 26 1.5 18",
  "M0 8.5a8 8.5 0 0 1 16 0v7a8 8.5 0 0 1-16 0ZM9 17 17 25.5",
  "M1.5 0V24M15 0 1.5 15M6.5 10 15.5 24",
  "M0 24 8 0 16 24M3 17H13",
];

type Point = readonly [x: number, y: number];

const pair = (y: number): Point[] => [
  [-10.5, y],
  [10.5, y],
];
const corners = [...pair(-40), ...pair(40)];
const six = [...corners, ...pair(0)];
const eight = [...pair(-42), ...pair(-14), ...pair(14), ...pair(42)];

/** Where the pips from two to ten stand, from the card's centre. */
export const pipPlaces: readonly (readonly Point[])[] = [
  [
    [0, -30],
    [0, 30],
  ],
  [
    [0, -36],
    [0, 0],
    [0, 36],
  ],
  corners,
  [...corners, [0, 0]],
  six,
  [...six, [0, -20]],
  [...six, [0, -20], [0, 20]],
  [...eight, [0, 0]],
  [...eight, [0, -28], [0, 28]],
];
