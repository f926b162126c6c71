import { ratings } from "../api/clients";
import { EndReason } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { dateOf, isolate, t } from "../i18n";
import { link } from "../router";
import { nameOf } from "../table/seats";
import { Icon } from "../ui/icon";
import { Pending, usePages } from "../ui/load";
import { Change, Place } from "./standings";

export function History({ userId }: { userId: string }) {
  const pages = usePages((pageToken) => ratings.listGames({ userId, pageToken, pageSize: 20 }), userId);
  const games = pages.value?.flatMap((page) => page.games);
  return (
    <section class="panel">
      <h2>{t().history}</h2>
      <Pending of={pages} />
      {games?.length === 0 && <p class="empty">{t().noGames}</p>}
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
  const seat = game.players.find((player) => player.userId === userId)?.seat;
  const standing = game.standings.find((each) => each.seat === seat);
  const finished = game.reason === EndReason.FINISHED;
  const others = game.players.filter((player) => player.seat !== seat);
  const kind = game.rated ? t().rated : game.practice ? t().practice : t().unrated;
  return (
    <li>
      <a href={link("game", game.tableId)}>
        <Place place={finished ? (standing?.place ?? 0) : 0} />
        <span class="grows">
          <span class="name">{others.map((player) => isolate(nameOf(player))).join(", ")}</span>
          <small>
            {dateOf(game.endTime)} · {finished ? `${t().pointsCount(standing?.total ?? 0)} · ${kind}` : t().unfinished}
          </small>
        </span>
        <Change change={game.ratingChanges.find((change) => change.seat === seat)} />
        <Icon name="next" />
      </a>
    </li>
  );
}
