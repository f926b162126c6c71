import { myId } from "../api/session";
import { type DailyResult, DailyState } from "../gen/corazones/tournament/v1/tournament_pb";
import { figure, t } from "../i18n";
import { Place } from "../records/standings";
import { link } from "../router";
import { Icon } from "../ui/icon";
import { Name } from "../ui/name";
import { type Day, isPast } from "./client";
import { words } from "./words";

interface Props {
  day: Day;
  /** The best, as far as they have been read. */
  results: DailyResult[];
  maxFriends?: number;
}

/** A day's results: the player's among their friends', and then everybody's. */
export function Results({ day, results, maxFriends }: Props) {
  if (results.length === 0) return <p class="muted">{isPast(day) ? words().nobodyPlayed : words().nobodyYet}</p>;
  const own = day.ownResult;
  const withOwn = (rows: DailyResult[]) =>
    own?.place && !rows.some(({ userId }) => userId === own.userId)
      ? [...rows, own].sort((a, b) => a.place - b.place)
      : rows;
  const friends = day.friendResults.slice(0, maxFriends);
  const replays = isPast(day) || [DailyState.FINISHED, DailyState.GIVEN_UP].includes(day.ownState);
  return (
    <>
      {friends.length > 0 && <Ranking title={words().friends} rows={withOwn(friends)} replays={replays} />}
      <Ranking title={words().everybody(day.resultCount)} rows={withOwn(results)} replays={replays} />
      {!replays && <small>{words().replaysLater}</small>}
    </>
  );
}

function Ranking({ title, rows, replays }: { title: string; rows: DailyResult[]; replays: boolean }) {
  return (
    <table class="ranking" aria-label={title}>
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col" class="leading">
            {title}
          </th>
          <th scope="col">{t().points}</th>
          {replays && <td />}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ userId, name, total, place, tableId }) => (
          <tr key={userId} data-own={userId === myId.value}>
            <td>
              <Place place={place} />
            </td>
            <th scope="row" class="leading">
              <Name userId={userId} name={name} />
            </th>
            <td>
              <strong>{figure(total)}</strong>
            </td>
            {replays && (
              <td>
                <a class="button small" href={link("game", tableId)} aria-label={`${t().replay}: ${name}`}>
                  <Icon name="undo" />
                </a>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
