import { EndReason } from "../gen/corazones/game/v1/game_pb";
import type { GameEnded } from "../gen/corazones/table/v1/table_pb";
import { Format } from "../gen/corazones/tournament/v1/tournament_pb";
import { t } from "../i18n";
import { DealCheck } from "../records/deal-check";
import { Standings } from "../records/standings";
import { useRecord } from "../records/use-record";
import { link } from "../router";
import { explain, headline } from "../table/result";
import type { TableState } from "../table/state";
import { Heading } from "../ui/heading";
import { useLoad } from "../ui/load";
import { tournaments } from "./client";
import { HandLinks, RoundLink } from "./links";
import { isRoundOver, type Live, useRenewal, useTournament } from "./live";
import { Status } from "./status";
import { words } from "./words";

/** The end of a tournament's game. Its stream takes the connection that the game's has freed. */
export function RoundResult({ tableId, state, result }: { tableId: string; state: TableState; result: GameEnded }) {
  const { tournamentId = "", round = 0 } = state.occasion ?? {};
  const live = useTournament(tournamentId).value;
  const over = !!live && isRoundOver(live.tournament, round);
  const sealed = state.sealed && !over;
  const finished = result.reason === EndReason.FINISHED;
  // The tournament's own status says why it was cancelled.
  const explanation = live?.tournament.cancelCause ? "" : explain(state, result);
  return (
    <section class="panel result tournaments">
      {live && <RoundLink tournament={live.tournament} round={round} />}
      <Heading>{finished ? headline(state, result) : words().table.stopped}</Heading>
      {explanation && <p class="explanation">{explanation}</p>}
      {state.handNumber > 0 && (
        <Standings players={state.players} standings={result.standings} reason={result.reason} />
      )}
      {live && <Progress live={live} />}
      {sealed && <p class="muted">{words().table.sealed}</p>}
      <div class="actions">
        <a class="button primary" href={link("tournament", tournamentId)}>
          {words().table.toStandings}
        </a>
        {!sealed && <Record tableId={tableId} />}
      </div>
      {over && finished && live.tournament.format === Format.DUPLICATE && (
        <>
          <h2>{words().compare.title}</h2>
          <HandLinks tournament={live.tournament} round={round} />
        </>
      )}
    </section>
  );
}

function Progress({ live }: { live: Live }) {
  const top = useLoad((signal) =>
    tournaments.listStandings({ tournamentId: live.tournament.id, pageSize: 10 }, { signal }),
  );
  useRenewal(top, live.version);
  return <Status live={live} top={top.value} />;
}

function Record({ tableId }: { tableId: string }) {
  const game = useRecord(tableId).value;
  if (!game?.hands.length) return null;
  return (
    <>
      <a class="button" href={link("review", tableId)}>
        {t().review}
      </a>
      <a class="button" href={link("game", tableId)}>
        {t().replay}
      </a>
      <DealCheck game={game} />
    </>
  );
}
