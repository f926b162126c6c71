// How each event changes what a viewer knows. No clock and no I/O.
import { type Card, cardOf, sorted, without } from "../cards/card";
import { PassDirection, Seat } from "../gen/corazones/game/v1/game_pb";
import { Action, type Event, Phase, type SeatState, SeatStatus } from "../gen/corazones/table/v1/table_pb";
import { clockwise, seats } from "./seats";
import type { TableState } from "./state";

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
  const counted = (old: SeatState, byBot: boolean) => ({
    moves: old.moves + 1,
    botMoves: old.botMoves + Number(byBot),
  });
  const missed = (seat: Seat, byBot: boolean, cards: Card[]) => {
    if (seat !== state.seat) return state.missed;
    return byBot ? cards : undefined;
  };

  switch (kind.case) {
    case "playerReady": {
      const { seat, cut } = kind.value;
      return { ...answered(seat, Action.READY), seats: update(seat, () => ({ ready: true, cut })) };
    }
    case "seatChanged": {
      const { seat, status } = kind.value;
      const own = seat === state.seat && { prompt: undefined, missed: undefined };
      return { ...own, seats: update(seat, () => ({ status })) };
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
        closingTrick: state.lastTrick,
        clearing: undefined,
        heartsBroken: false,
        moon: undefined,
        waitingFor: hold ? [] : seats,
      };
    }
    case "cardsPassed": {
      const { seat, cards, byBot } = kind.value;
      return {
        ...answered(seat, Action.PASS),
        seats: update(seat, (old) => ({ ...counted(old, byBot), hasPassed: true, cardCount: 10 })),
        missed: missed(seat, byBot, cards.map(cardOf)),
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
      const { seat, card, byBot, breaksHearts } = kind.value;
      if (!card) return {};
      const trick = [...state.trick, { seat, card: cardOf(card) }];
      return {
        ...answered(seat, Action.PLAY),
        seats: update(seat, (old) => ({ ...counted(old, byBot), cardCount: old.cardCount - 1 })),
        missed: missed(seat, byBot, [cardOf(card)]),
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
    case "gamePaused":
      // Somebody who is away can say that they are back at any time.
      if (state.prompt?.action === Action.READY) return { deadline: undefined };
      return { prompt: undefined, suspended: state.prompt, deadline: undefined };
    case "gameResumed":
      return {
        pause: undefined,
        suspended: undefined,
        seats: update(kind.value.pausedBy, () => ({ pauseLeft: kind.value.pauseLeft })),
      };
    case "seatPromised":
      return { seats: update(kind.value.seat, () => ({ nextPlayer: kind.value.nextPlayer })) };
    case "substitution": {
      const { player } = kind.value;
      if (!player) return {};
      const fresh = { status: SeatStatus.PRESENT, moves: 0, botMoves: 0, nextPlayer: undefined };
      return {
        players: state.players.map((old) => (old.seat === player.seat ? player : old)),
        seats: update(player.seat, () => fresh),
      };
    }
    case "playerDeleted":
      return { players: state.players.map((old) => (old.seat === kind.value.seat ? { ...old, name: "" } : old)) };
    case "playerRenamed": {
      const { player } = kind.value;
      if (!player) return {};
      const isLatecomer = state.seats.some(({ nextPlayer }) => nextPlayer?.userId === player.userId);
      if (isLatecomer) return { seats: update(player.seat, () => ({ nextPlayer: player })) };
      return { players: state.players.map((old) => (old.userId === player.userId ? player : old)) };
    }
    default:
      return {};
  }
}
