import "./records.css";
import { myId } from "../api/session";
import type { Player, Standing } from "../gen/corazones/game/v1/game_pb";
import type { Game, RatingChange } from "../gen/corazones/rating/v1/rating_pb";
import { signed, t } from "../i18n";
import { isBot, levelOf, nameOf, playerAt } from "../table/seats";
import { Avatar } from "../ui/avatar";
import { Name } from "../ui/name";

/** The final order, with the ratings once the game has been recorded. */
export function Standings({ players, standings, game }: { players: Player[]; standings: Standing[]; game?: Game }) {
  const changes = game?.ratingChanges ?? [];
  return (
    <table class="ranking standings">
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col">{t().player}</th>
          <th scope="col">{t().points}</th>
          {changes.length > 0 && <th scope="col">{game?.practice ? t().practice : t().rating}</th>}
        </tr>
      </thead>
      <tbody>
        {[...standings]
          .sort((a, b) => a.place - b.place)
          .map(({ seat, place, total, forfeited }) => {
            const player = playerAt(players, seat);
            const change = changes.find((each) => each.seat === seat);
            return (
              <tr key={seat} data-own={player?.userId === myId.value}>
                <td>
                  <Place place={place} />
                </td>
                <th scope="row">
                  <span class="who">
                    <Avatar name={nameOf(player)} bot={isBot(player)} />
                    <span class="grows">
                      <Name userId={player?.userId} name={nameOf(player)} />
                      {isBot(player) && <small>{levelOf(player)}</small>}
                      {forfeited && <small>{t().forfeited}</small>}
                    </span>
                  </span>
                </th>
                <td>
                  <strong>{total}</strong>
                </td>
                {changes.length > 0 && (
                  <td>
                    {change && Math.round(change.after?.value ?? 0)} <Change change={change} />
                  </td>
                )}
              </tr>
            );
          })}
      </tbody>
    </table>
  );
}

export function Place({ place }: { place: number }) {
  return (
    <span class="place" data-place={place}>
      {place || "–"}
    </span>
  );
}

export function Change({ change }: { change?: RatingChange }) {
  if (!change?.before || !change.after) return null;
  const by = Math.round(change.after.value) - Math.round(change.before.value);
  return <span class={by < 0 ? "change down" : "change up"}>{signed(by)}</span>;
}
