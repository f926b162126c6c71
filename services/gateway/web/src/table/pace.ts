// How long each moment of a game stays in view, in milliseconds.
import type { Event } from "../gen/corazones/table/v1/table_pb";
import type { Settings } from "../settings";
import type { TableState } from "./state";

export const speeds: Record<Settings["speed"], number> = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };

const trickHold = 1100;

// A new deal, or the result, takes these off the table for good, so no speed may skip them.
const closingTrickHold = 1000;
const moonHold = 1500;

/** The most that the picture may trail the game. */
export const maxLag = 12_000;

/** The share of a player's time that catching up may use. */
export const clockShare = 0.2;

/** How long a finished trick lies on the table, at one of the `speeds`. */
export function holdOfTrick({ seats }: TableState, speed: number): number {
  const endsHand = seats.every(({ cardCount }) => cardCount === 0);
  return Math.max(trickHold * speed, endsHand ? closingTrickHold : 0);
}

/** How long the state before an event is shown, at one of the `speeds`. */
export function gapBefore(event: Event, before: TableState, speed: number): number {
  const gap = normalGap(event, before);
  return Math.max(gap * speed, before.moon ? Math.min(gap, moonHold) : 0);
}

function normalGap({ kind }: Event, before: TableState): number {
  switch (kind.case) {
    case "cardPlayed":
      if (kind.value.seat === before.seat && !kind.value.byBot) return 0;
      // Before the first lead there are new cards to look at.
      return before.lastTrick || before.trick.length > 0 ? 600 : 1500;
    case "cardsReceived":
      return 500;
    case "trickTaken":
      return 350;
    case "handScored":
      return 500;
    case "handDealt":
    case "gameEnded":
      if (before.moon) return 4200;
      return before.scored ? 1600 : 0;
    default:
      return 0;
  }
}
