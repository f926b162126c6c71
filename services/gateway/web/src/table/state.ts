// What one viewer knows of a game.
import { type Duration, durationMs } from "@bufbuild/protobuf/wkt";
import { type Card, cardOf } from "../cards/card";
import type { Occasion, PassDirection, Play, Player, Rules, Seat } from "../gen/corazones/game/v1/game_pb";
import {
  type Action,
  type GameEnded,
  type HandScored,
  Phase,
  type SeatState,
  SeatStatus,
  type Snapshot,
} from "../gen/corazones/table/v1/table_pb";

export interface Played {
  seat: Seat;
  card: Card;
}

export interface Taken {
  plays: Played[];
  taker: Seat;
  points: number;
}

export interface Decision {
  turn: string;
  action: Action;
  choices: Card[];
}

export interface TableState {
  /** The viewer's. Unspecified for a spectator. */
  seat: Seat;
  players: Player[];
  rules?: Rules;
  occasion?: Occasion;
  /** Other tables have the same deals, so the seed and the record come only when they have all ended. */
  sealed: boolean;
  rated: boolean;
  practice: boolean;
  hinted: boolean;
  noHints?: boolean;
  untimed: boolean;
  pausable: boolean;
  turnMs: number;
  phase: Phase;
  seats: SeatState[];
  handNumber: number;
  direction: PassDirection;
  hand: Card[];
  received: Card[];
  trick: Played[];
  lastTrick?: Taken;
  /** The trick that ended the hand before. */
  closingTrick?: Taken;
  /** The last trick is still on the table: lying there to be read, or on its way to the taker. */
  clearing?: "held" | "swept";
  heartsBroken: boolean;
  sheet: HandScored[];
  /** The hand just scored, until the next one's first card. */
  scored?: HandScored;
  /** Who is being celebrated for a moon. */
  moon?: Seat;
  /** What a bot passed or played when the viewer's time ran out, until they move again. */
  missed?: Card[];
  result?: GameEnded;
  waitingFor: readonly Seat[];
  /** Times are in milliseconds by this device's clock. */
  deadline?: number;
  /** When the game ends unless somebody comes back. An untimed game's day does not count as that. */
  abandonAt?: number;
  pause?: { seat: Seat; until: number };
  prompt?: Decision;
  /** The prompt that a pause has closed, and that comes again after it. */
  suspended?: Decision;
}

export const playedOf = (plays: readonly Play[]): Played[] =>
  plays.flatMap(({ seat, card }) => (card ? [{ seat, card: cardOf(card) }] : []));

/** The viewer's seat, unless they are watching or have left. */
export const ownSeat = ({ seats, seat }: TableState): SeatState | undefined =>
  seats.find((each) => each.seat === seat && each.status !== SeatStatus.FORFEITED);

export const hasBot = ({ players }: TableState, seat: Seat): boolean =>
  players.some((player) => player.seat === seat && player.botLevel > 0);

/** Its seed is that of other tables too, so a cut made here would be ignored. */
export const sharesDeals = ({ sealed, occasion }: TableState): boolean => sealed || !!occasion?.dailyDate;

export const millisecondsOf = (time?: Duration): number => (time ? durationMs(time) : 0);

export function fromSnapshot(s: Snapshot): TableState {
  const ownPlay = [...(s.lastTrick?.plays ?? []), ...s.trick].filter(({ seat }) => seat === s.seat).at(-1);
  return {
    seat: s.seat,
    players: s.players,
    rules: s.rules,
    occasion: s.occasion,
    sealed: s.sealed,
    rated: s.rated,
    practice: s.practice,
    hinted: s.hinted,
    noHints: s.noHints,
    untimed: s.untimed,
    pausable: s.pausable,
    turnMs: millisecondsOf(s.turnTime) || 30_000,
    phase: s.phase,
    seats: s.seats,
    handNumber: s.handNumber,
    direction: s.passDirection,
    hand: s.hand.map(cardOf),
    received: s.received.map(cardOf),
    trick: playedOf(s.trick),
    lastTrick: s.lastTrick && { ...s.lastTrick, plays: playedOf(s.lastTrick.plays) },
    heartsBroken: s.heartsBroken,
    sheet: s.scoreSheet,
    scored: s.phase === Phase.PASSING ? s.scoreSheet.at(-1) : undefined,
    missed: ownPlay?.byBot && ownPlay.card ? [cardOf(ownPlay.card)] : undefined,
    result: s.result,
    waitingFor: [],
  };
}
