import "./result.css";
import { offerAccount } from "../account/guest";
import { lobby } from "../api/clients";
import { amGuest, myId } from "../api/session";
import { EndReason } from "../gen/corazones/game/v1/game_pb";
import type { GameEnded } from "../gen/corazones/table/v1/table_pb";
import { list, t } from "../i18n";
import { sitDown } from "../lobby/actions";
import { stopSentence } from "../records/ending";
import { Standings } from "../records/standings";
import { useRecord } from "../records/use-record";
import { link } from "../router";
import { Button } from "../ui/button";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { onDemand } from "../ui/on-demand";
import { nameAt } from "./seats";
import { movesOwed } from "./stakes";
import { ownSeat, type TableState } from "./state";
import { wayBack } from "./way-back";

const DailyOutcome = onDemand(async () => (await import("../daily/outcome")).DailyOutcome, { quiet: true });

const DealCheck = onDemand(async () => (await import("../records/deal-check")).DealCheck, { quiet: true });

/** The end of a game: who won, what it did to the ratings, and what to do next. */
export function Result({ tableId, state, result }: { tableId: string; state: TableState; result: GameEnded }) {
  const game = useRecord(tableId).value;
  const dealt = state.handNumber > 0;
  // Whoever left before the deal has no seat now, and may still come along to the next table.
  const invited = state.seat > 0 || (!dealt && state.players.some(({ userId }) => userId === myId.value));
  const back = wayBack(state.occasion);
  const dailyDate = state.occasion?.dailyDate;
  const explanation = explain(state, result);

  return (
    <section class="panel result">
      {result.reason === EndReason.FINISHED && (
        <span class="emblem" data-won={winnersOf(result).includes(state.seat)}>
          <Icon name="trophy" />
        </span>
      )}
      <Heading>{headline(state, result)}</Heading>
      {explanation && <p class="explanation">{explanation}</p>}
      {dealt && <Standings players={state.players} standings={result.standings} reason={result.reason} game={game} />}
      {dailyDate && <DailyOutcome date={dailyDate} tableId={tableId} />}
      {amGuest.value && !dailyDate && dealt && state.seat > 0 && (
        <button type="button" class="gold" onClick={() => offerAccount("keepGames")}>
          {t().guest.keepGames}
        </button>
      )}
      <div class="actions">
        {invited && !dailyDate && (
          <Button class="primary" onClick={() => sitDown(lobby.rematch({ tableId }))}>
            {dealt ? t().rematch : t().gatherAgain}
          </Button>
        )}
        {game && game.hands.length > 0 && (
          <>
            <a class="button" href={link("review", tableId)}>
              {t().review}
            </a>
            <a class="button" href={link("game", tableId)}>
              {t().replay}
            </a>
            <DealCheck game={game} />
          </>
        )}
        <a class="button" href={back.href}>
          {back.text}
        </a>
      </div>
    </section>
  );
}

const winnersOf = ({ standings }: GameEnded) => standings.filter(({ place }) => place === 1).map(({ seat }) => seat);

export function headline({ players, seat }: TableState, result: GameEnded): string {
  if (result.reason === EndReason.CANCELLED) return t().cancelled;
  if (result.reason === EndReason.ABANDONED) return t().abandoned;
  if (result.reason !== EndReason.FINISHED) return t().cutShort;
  const winners = winnersOf(result);
  if (winners.length === 0) return t().gameOver;
  if (winners.includes(seat)) return t().youWin;
  return t().wins(list(winners.map((winner) => nameAt(players, winner))), winners.length);
}

/** What the standings do not show: why the game stopped, and why somebody who is still here has forfeited. */
export function explain(state: TableState, { stop, reason, standings }: GameEnded): string {
  const own = ownSeat(state);
  const forfeited = standings.some(({ seat, forfeited }) => forfeited && seat === state.seat);
  const unmoved = (state.rated || state.practice) && [EndReason.CANCELLED, EndReason.ABANDONED].includes(reason);
  return [
    stopSentence(stop, state.players, state.occasion),
    unmoved && t().noRatingMoved,
    own && forfeited && movesOwed(own) > 0 && t().forfeitedByAThird(own.botMoves, own.moves),
  ]
    .filter(Boolean)
    .join(" ");
}
