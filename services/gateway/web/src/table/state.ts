// What one viewer knows of a game, and how each event changes it. No clock and no I/O.
import { type Card, cardOf, sorted, without } from "../cards/card";
import { PassDirection, type Play, type Player, type Rules, Seat } from "../gen/corazones/game/v1/game_pb";
import {
  Action,
  type Event,
  type GameEnded,
  type HandScored,
  Phase,
  type SeatState,
  type Snapshot,
} from "../gen/corazones/table/v1/table_pb";
import { clockwise, seats } from "./seats";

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
  rated: boolean;
  turnMs: number;
  phase: Phase;
  seats: SeatState[];
  handNumber: number;
  direction: PassDirection;
  hand: Card[];
  received: Card[];
  trick: Played[];
  lastTrick?: Taken;
  /** The last trick is still on the table: lying there to be read, or on its way to the taker. */
  clearing?: "held" | "swept";
  heartsBroken: boolean;
  sheet: HandScored[];
  /** The hand just scored, until the next one's first card. */
  scored?: HandScored;
  /** Who is being celebrated for a moon. */
  moon?: Seat;
  result?: GameEnded;
  waitingFor: readonly Seat[];
  /** Times are in milliseconds by this device's clock. */
  deadline?: number;
  abandonAt?: number;
  prompt?: Decision;
}

export const playedOf = (plays: readonly Play[]): Played[] =>
  plays.flatMap(({ seat, card }) => (card ? [{ seat, card: cardOf(card) }] : []));

export function fromSnapshot(s: Snapshot): TableState {
  return {
    seat: s.seat,
    players: s.players,
    rules: s.rules,
    rated: s.rated,
    turnMs: Number(s.turnTime?.seconds ?? 30) * 1000,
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
    result: s.result,
    waitingFor: [],
  };
}

export function apply(state: TableState, event: Event): TableState {
  return { ...state, ...changes(state, event) };
}

function changes(state: TableState, { kind }: Event): Partial<TableState> {
  const update = (seat: Seat, change: (old: SeatState) => Partial<SeatState>) =>
    state.seats.map((old) => (old.seat === seat ? { ...old, ...change(old) } : old));
  const answered = (seat: Seat, action: Action) => ({
    prompt: seat === state.seat && state.prompt?.action === action ? undefined : state.prompt,
    waitingFor: state.waitingFor.filter((other) => other !== seat),
  });

  switch (kind.case) {
    case "playerReady": {
      const { seat, cut } = kind.value;
      return { ...answered(seat, Action.READY), seats: update(seat, () => ({ ready: true, cut })) };
    }
    case "seatChanged": {
      const { seat, status } = kind.value;
      return { prompt: seat === state.seat ? undefined : state.prompt, seats: update(seat, () => ({ status })) };
    }
    case "handDealt": {
      const hold = kind.value.passDirection === PassDirection.HOLD;
      return {
        phase: hold ? Phase.PLAYING : Phase.PASSING,
        seats: state.seats.map((old) => ({ ...old, hasPassed: false, cardCount: 13, points: 0 })),
        handNumber: kind.value.handNumber,
        direction: kind.value.passDirection,
        hand: sorted(kind.value.cards.map(cardOf)),
        received: [],
        lastTrick: undefined,
        clearing: undefined,
        heartsBroken: false,
        moon: undefined,
        waitingFor: hold ? [] : seats,
      };
    }
    case "cardsPassed": {
      const { seat, cards } = kind.value;
      return {
        ...answered(seat, Action.PASS),
        seats: update(seat, () => ({ hasPassed: true, cardCount: 10 })),
        hand: without(state.hand, cards.map(cardOf)),
      };
    }
    case "cardsReceived": {
      const received = kind.value.cards.map(cardOf);
      return {
        phase: Phase.PLAYING,
        seats: state.seats.map((old) => ({ ...old, cardCount: 13 })),
        hand: sorted([...state.hand, ...received]),
        received,
        scored: undefined,
      };
    }
    case "cardPlayed": {
      const { seat, card, breaksHearts } = kind.value;
      if (!card) return {};
      const trick = [...state.trick, { seat, card: cardOf(card) }];
      return {
        ...answered(seat, Action.PLAY),
        seats: update(seat, (old) => ({ cardCount: old.cardCount - 1 })),
        hand: without(state.hand, [cardOf(card)]),
        trick,
        heartsBroken: state.heartsBroken || breaksHearts,
        scored: undefined,
        waitingFor: trick.length < 4 ? [clockwise(seat, 1)] : [],
      };
    }
    case "trickTaken": {
      const { seat, points } = kind.value;
      return {
        seats: update(seat, (old) => ({ points: old.points + points })),
        trick: [],
        lastTrick: { plays: state.trick, taker: seat, points },
        clearing: "held",
      };
    }
    case "handScored": {
      const { scores, moonShooter } = kind.value;
      return {
        seats: state.seats.map((old, i) => ({ ...old, points: 0, total: scores[i]?.total ?? old.total })),
        sheet: [...state.sheet, kind.value],
        scored: kind.value,
        moon: moonShooter === Seat.UNSPECIFIED ? undefined : moonShooter,
      };
    }
    case "gameEnded":
      return { phase: Phase.ENDED, result: kind.value, prompt: undefined, moon: undefined, waitingFor: [] };
    default:
      return {};
  }
}
