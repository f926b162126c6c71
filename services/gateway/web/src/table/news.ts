import { myId } from "../api/session";
import type { Event } from "../gen/corazones/table/v1/table_pb";
import { isolate, t } from "../i18n";
import { notify } from "../ui/notices";
import { clockTime } from "../ui/time";
import { nameAt, nameOf } from "./seats";
import { movesOwed } from "./stakes";
import { millisecondsOf, ownSeat, type TableState } from "./state";

/** Says how something ended that had a bulletin, which would otherwise only vanish. */
export function tellNews(event: Event, state: TableState, before: TableState): void {
  const news = newsOf(event, state, before);
  if (news) notify(news);
}

function newsOf({ kind }: Event, state: TableState, before: TableState): string | undefined {
  switch (kind.case) {
    case "gameResumed": {
      const { seat, pausedBy, pauseLeft } = kind.value;
      const how = seat ? t().resumedBy(nameAt(state.players, seat)) : t().pauseRanOut;
      const left = t().pauseLeft(clockTime(millisecondsOf(pauseLeft)));
      return [seat && seat === state.seat ? t().youResumed : how, pausedBy === state.seat ? left : ""].join(" ").trim();
    }
    case "seatPromised": {
      const promised = before.seats.find(({ seat }) => seat === kind.value.seat)?.nextPlayer;
      return promised && !kind.value.nextPlayer ? t().notJoining(isolate(nameOf(promised))) : undefined;
    }
    case "substitution": {
      const { player, replaced } = kind.value;
      return player?.userId === myId.value ? undefined : t().joined(isolate(nameOf(player)), isolate(nameOf(replaced)));
    }
    default: {
      const [was, is] = [ownSeat(before), ownSeat(state)];
      return was && is && movesOwed(was) > 0 && movesOwed(is) === 0 ? t().clearOfAThird : undefined;
    }
  }
}
