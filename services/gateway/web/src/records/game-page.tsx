import type { ComponentChildren } from "preact";
import { ratings } from "../api/clients";
import { EndReason } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { dateOf, t } from "../i18n";
import { Terms } from "../lobby/terms";
import { ScoreSheet } from "../table/scores";
import { PartOfTournament } from "../tournaments/parts";
import { Heading } from "../ui/heading";
import { Pending, useLoad } from "../ui/load";
import { DealCheck } from "./deal-check";
import { stopSentence } from "./ending";
import { Replay } from "./replay";
import { Share } from "./share";
import { Standings } from "./standings";

export function GamePage({ id }: { id: string }) {
  const loading = useLoad(() => ratings.getGame({ tableId: id }), id, 0, "game");
  const game = loading.value?.game;
  return game ? <GameRecord game={game} /> : <Pending of={loading} />;
}

/** A game's replay, result and scores. Children come between the replay and the rest. */
export function GameRecord({ game, children }: { game: Game; children?: ComponentChildren }) {
  const stop = stopSentence(game.stop, game.players, game.occasion);
  const sheet = game.hands.filter((hand) => hand.scores.length > 0);
  return (
    <div class="page">
      <div class="title-row">
        <div>
          <Heading>{t().replay}</Heading>
          <small>
            {dateOf(game.endTime)}
            {game.reason !== EndReason.FINISHED && ` · ${t().unfinished}`}
          </small>
        </div>
        {!game.private && <Share tableId={game.tableId} />}
      </div>
      {game.occasion?.tournamentId && <PartOfTournament occasion={game.occasion} />}
      <Replay game={game} />
      {children}
      <div class="halves">
        <section class="panel">
          <h2>{game.reason === EndReason.FINISHED ? t().result : t().noWinner}</h2>
          {stop && <p class="stop">{stop}</p>}
          <Standings players={game.players} standings={game.standings} reason={game.reason} game={game} />
          <Terms {...game} />
          {game.hands.length > 0 && <DealCheck game={game} />}
        </section>
        {sheet.length > 0 && (
          <section class={game.reason === EndReason.FINISHED ? "panel" : "panel unfinished"}>
            <h2>{t().scores}</h2>
            <ScoreSheet players={game.players} sheet={sheet} substitutions={game.substitutions} />
          </section>
        )}
      </div>
    </div>
  );
}
