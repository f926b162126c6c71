import { playBotsAsGuest } from "../account/guest-entry";
import { isClosed, takesGuests } from "../api/server";
import { myId } from "../api/session";
import { EndReason } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { dateOf, t } from "../i18n";
import { Terms } from "../lobby/terms";
import { link } from "../router";
import { ScoreSheet } from "../table/scores";
import { nameOf } from "../table/seats";
import { PartOfTournament } from "../tournaments/parts";
import { Button } from "../ui/button";
import { Heading } from "../ui/heading";
import { Breakable } from "../ui/name";
import { DealCheck } from "./deal-check";
import { stopSentence } from "./ending";
import { OpenGame } from "./open-game";
import { Replay } from "./replay";
import { Share } from "./share";
import { Standings } from "./standings";

export function GamePage({ id }: { id: string }) {
  return <OpenGame id={id}>{(game) => <GameRecord game={game} />}</OpenGame>;
}

/** A game's replay, result and scores. */
function GameRecord({ game }: { game: Game }) {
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
      {game.hands.length > 0 && <Reviews game={game} />}
      {!myId.value && <Invitation />}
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

function Reviews({ game }: { game: Game }) {
  return (
    <nav class="actions" aria-label={t().review}>
      <strong>{t().review}</strong>
      {game.players.map((player) => (
        <a key={player.seat} class="button" href={link("review", `${game.tableId}/${player.seat}`)}>
          <Breakable class="name" name={nameOf(player)} />
        </a>
      ))}
    </nav>
  );
}

/** For somebody who has followed a shared link, and has not come in. */
function Invitation() {
  return (
    <div class="account-offer">
      <p>{t().sharing.tryIt}</p>
      {takesGuests() && (
        <Button class="gold" onClick={playBotsAsGuest}>
          {t().front.playNow}
        </Button>
      )}
      <a class="button" href={link()}>
        {isClosed() ? t().logIn : t().sharing.comeIn}
      </a>
    </div>
  );
}
