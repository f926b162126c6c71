import { ratings } from "../api/clients";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { dateOf, figure, t } from "../i18n";
import { link } from "../router";
import { nameOf, playerAt } from "../table/seats";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { Pending, usePages } from "../ui/load";
import { Breakable } from "../ui/name";

/** The server's latest public games. */
export function LatestPage() {
  const pages = usePages((pageToken) => ratings.listLatestGames({ pageToken, pageSize: 20 }), "", "latest");
  const games = pages.value?.flatMap((page) => page.games);
  return (
    <div class="page narrow">
      <Heading>{t().latestGames}</Heading>
      <section class="panel">
        <Pending of={pages} />
        {games?.length === 0 && <p class="empty">{t().noPublicGames}</p>}
        <ul class="rows history">
          {games?.map((game) => (
            <Row key={game.tableId} game={game} />
          ))}
        </ul>
        {pages.more}
      </section>
    </div>
  );
}

/** The players with their totals, the winner first. */
function Row({ game }: { game: Game }) {
  const ranked = [...game.standings].sort((a, b) => a.place - b.place);
  return (
    <li>
      <a href={link("game", game.tableId)}>
        <span class="grows">
          {ranked.map(({ seat, total }, i) => {
            const player = playerAt(game.players, seat);
            return (
              <span key={seat} class="opponent">
                <Breakable class="name" name={nameOf(player)} program={player?.program} /> {figure(total)}
                {i < ranked.length - 1 && ","}
              </span>
            );
          })}
          <small>
            {game.rated ? t().rated : game.practice ? t().practice : t().unrated} · {dateOf(game.endTime)}
          </small>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}
