import { myId } from "../api/session";
import type { Season } from "../gen/corazones/club/v1/club_pb";
import { language, t } from "../i18n";
import { roomTables } from "../lobby/view";
import { Place } from "../records/standings";
import { useLive } from "../ui/live";
import { Pending, usePages } from "../ui/load";
import { Name } from "../ui/name";
import { clubs } from "./client";
import { words } from "./words";

export function SeasonStandings({ season }: { season: Season }) {
  const loading = usePages(
    (pageToken) => clubs.listSeasonStandings({ seasonId: season.id, pageToken }),
    `${season.startTime?.seconds} ${season.endTime?.seconds}`,
  );
  const pages = useLive(loading, { every: 10_000, cue: roomTables.value?.playingCount });
  const standings = pages.value?.flatMap((page) => page.standings);
  if (!standings) return <Pending of={pages} />;
  if (standings.length === 0) return <p class="empty">{words().noGames}</p>;
  return (
    <>
      <table class="ranking">
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col" class="leading">
              {t().player}
            </th>
            <th scope="col">{words().score}</th>
          </tr>
        </thead>
        <tbody>
          {standings.map(({ userId, name, program, place, score, games, wins, cardPoints }) => (
            <tr key={userId} data-own={userId === myId.value}>
              <td>
                <Place place={place} />
              </td>
              <th scope="row" class="leading">
                <Name userId={userId} name={name} program={program} />
                <small class="details">
                  <span>{t().gamesCount(games)}</span>
                  <span>{words().wins(wins)}</span>
                  <span>{words().cardPoints(cardPoints)}</span>
                </small>
              </th>
              <td>
                <strong>{score.toLocaleString(language.value)}</strong>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {pages.more}
    </>
  );
}
