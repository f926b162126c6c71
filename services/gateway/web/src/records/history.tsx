import { ratings } from "../api/clients";
import { myId } from "../api/session";
import { EndReason } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { dateOf, t } from "../i18n";
import { link } from "../router";
import { nameOf } from "../table/seats";
import { Pending, usePages } from "../ui/load";
import { Breakable } from "../ui/name";
import { stopSentence } from "./ending";
import { viewpointOf } from "./notes";
import { Change, Place } from "./standings";
import { summaryOf } from "./summary";

/** A player's games. `played` is how many they have finished, the private ones included. */
export function History({ userId, played }: { userId: string; played: number }) {
  const pages = usePages((pageToken) => ratings.listGames({ userId, pageToken, pageSize: 20 }), userId, "history");
  const games = pages.value?.flatMap((page) => page.games);
  const none = userId === myId.value ? t().noGames : played > 0 ? t().gamesArePrivate : t().noPublicGames;
  return (
    <section class="panel">
      <h2>{t().history}</h2>
      <Pending of={pages} />
      {games?.length === 0 && <p class="empty">{none}</p>}
      <ul class="rows history">
        {games?.map((game) => (
          <Row key={game.tableId} game={game} userId={userId} />
        ))}
      </ul>
      {pages.more}
    </section>
  );
}

function Row({ game, userId }: { game: Game; userId: string }) {
  const { place, forfeited, facts, others, change } = summaryOf(game, userId);
  const stop = game.reason !== EndReason.FINISHED && stopSentence(game.stop, game.players, game.occasion);
  const whose = game.substitutions.length > 0 ? `/0/0/${userId}` : "";
  return (
    <li>
      <a href={link("game", game.tableId)}>
        <Place place={place} />
        <span class="grows">
          {others.map(({ player, forfeited }, i) => (
            <span key={player.seat} class="opponent">
              <Breakable class="name" name={nameOf(player)} program={player.program} />
              {forfeited && <small> ({t().forfeited})</small>}
              {i < others.length - 1 && ","}
            </span>
          ))}
          <small>
            {forfeited && <strong class="down">{t().forfeited} · </strong>}
            {[...facts, dateOf(game.endTime)].join(" · ")}
          </small>
          {stop && <small>{stop}</small>}
        </span>
        <Change change={change} />
      </a>
      {game.reason !== EndReason.CANCELLED && (
        <a class="button small" href={link("review", `${game.tableId}/${viewpointOf(game, userId)}${whose}`)}>
          {t().review}
        </a>
      )}
    </li>
  );
}
