import "./bulletins.css";
import { myId } from "../api/session";
import { cardName } from "../cards/face";
import { Phase, SeatStatus } from "../gen/corazones/table/v1/table_pb";
import { isolate, list, t } from "../i18n";
import { Countdown } from "../ui/countdown";
import { arrivalsOf } from "./arrivals";
import { nameAt, nameOf } from "./seats";
import { botMovesSpare, costOfLapse, movesOwed, otherPeople } from "./stakes";
import { ownSeat, type TableState } from "./state";

interface Bulletin {
  text: string;
  until?: number;
  urgent?: boolean;
}

/** What stays true for a while and matters, above the table where it covers no card. */
export function Bulletins({ state }: { state: TableState }) {
  const bulletins = [standstill, absence, latecomers].map((about) => about(state));
  return (
    <div class="bulletins" aria-live="polite">
      {bulletins.map(
        (bulletin, i) =>
          bulletin?.text && (
            <p key={i} data-urgent={bulletin.urgent}>
              <span>{bulletin.text}</span>
              {bulletin.until && <Countdown until={bulletin.until} />}
            </p>
          ),
      )}
    </div>
  );
}

/** Why no card is being played. */
function standstill(state: TableState): Bulletin | undefined {
  const { pause, abandonAt, players, seat } = state;
  if (pause) {
    const text = pause.seat === seat ? t().youPaused : t().pausedBy(nameAt(players, pause.seat));
    return { text: `${text} ${t().anyPlayerResumes}`, until: pause.until };
  }
  if (abandonAt) return { text: t().lapsing[costOfLapse(state)], until: abandonAt, urgent: seat > 0 };
  // A tournament's game is never called off, and its own banner says whom it waits for.
  if (state.occasion?.tournamentId) return undefined;
  if (state.phase !== Phase.READYING || otherPeople(state).length < (seat ? 1 : 2)) return undefined;
  const late = state.seats.filter((each) => !each.ready && each.seat !== seat);
  const names = list(late.map((each) => nameAt(players, each.seat)));
  return { text: late.length > 0 ? t().notReadyYet(names) : t().onlyYouNotReady, until: state.deadline };
}

/** What a bot has done for the viewer, and how near that is to a forfeit. */
function absence(state: TableState): Bulletin | undefined {
  const own = ownSeat(state);
  if (!own) return undefined;
  const away = own.status === SeatStatus.AWAY;
  const owed = movesOwed(own);
  const cards = away ? [] : (state.missed ?? []).map(cardName);
  const sentences: string[] = [];
  if (cards.length > 0) sentences.push((cards.length > 1 ? t().timedOutPassing : t().timedOutPlaying)(list(cards)));
  if (owed > 0) sentences.push(t().overAThird(owed));
  // While the game stands still, a bot makes no more moves.
  else if (away && !state.abandonAt && !state.pause) sentences.push(t().nearAThird(botMovesSpare(own)));
  return { text: sentences.join(" "), urgent: owed > 0 };
}

/** Who joins at the next deal, and a welcome for a latecomer until their first move. */
function latecomers(state: TableState): Bulletin {
  const { seats, players } = state;
  const own = ownSeat(state);
  const justJoined = own?.moves === 0 && arrivalsOf(state).some(({ player }) => player?.seat === own.seat);
  const sentences = seats.flatMap(({ seat, nextPlayer }) => {
    if (!nextPlayer) return [];
    const replaced = nameAt(players, seat);
    if (nextPlayer.userId === myId.value) return t().youJoinNext(replaced);
    return t().joinsNext(isolate(nameOf(nextPlayer)), replaced);
  });
  if (justJoined) sentences.unshift(t().youJoined(own.total));
  return { text: sentences.join(" ") };
}
