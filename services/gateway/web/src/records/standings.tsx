import "./records.css";
import { myId } from "../api/session";
import { EndReason, type Player, type Standing } from "../gen/corazones/game/v1/game_pb";
import type { Game, RatingChange } from "../gen/corazones/rating/v1/rating_pb";
import { figure, signed, t } from "../i18n";
import { isBot, levelOf, nameOf, playerAt } from "../table/seats";
import { Avatar } from "../ui/avatar";
import { Name } from "../ui/name";
import { movement, notesOn } from "./notes";

interface Props {
  players: Player[];
  standings: Standing[];
  /** Only a finished game has places. */
  reason: EndReason;
  game?: Game;
}

/** Everybody's result, with the ratings once the game has been recorded. */
export function Standings({ players, standings, reason, game }: Props) {
  const ranked = reason === EndReason.FINISHED;
  const notes = game ? notesOn(game) : [];
  const changes = game?.ratingChanges ?? [];
  return (
    <>
      <table class="ranking standings">
        <thead>
          <tr>
            {ranked && <th scope="col">#</th>}
            <th scope="col" class="leading">
              {t().player}
            </th>
            <th scope="col">{t().points}</th>
            {changes.length > 0 && <th scope="col">{game?.practice ? t().practice : t().rating}</th>}
          </tr>
        </thead>
        <tbody>
          {[...standings]
            .sort((a, b) => (ranked ? a.place - b.place : a.seat - b.seat))
            .map(({ seat, place, total, forfeited }) => {
              const player = playerAt(players, seat);
              const change = changes.find((each) => each.seat === seat);
              return (
                <tr key={seat} data-own={!!myId.value && player?.userId === myId.value}>
                  {ranked && (
                    <td>
                      <Place place={place} />
                    </td>
                  )}
                  <th scope="row" class="leading">
                    <span class="who">
                      <Avatar name={nameOf(player)} bot={isBot(player)} />
                      <span class="grows">
                        <Name userId={player?.userId} name={nameOf(player)} program={player?.program} />
                        {isBot(player) && <small>{levelOf(player)}</small>}
                        {forfeited && <small>{t().forfeited}</small>}
                      </span>
                    </span>
                  </th>
                  <td>
                    <strong>{figure(total)}</strong>
                  </td>
                  {changes.length > 0 && (
                    <td class="moved">
                      {change?.after && figure(Math.round(change.after.value))} <Change change={change} />
                    </td>
                  )}
                </tr>
              );
            })}
        </tbody>
      </table>
      {notes.length > 0 && (
        <ul class="game-notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </>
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
  const by = movement(change);
  if (by === undefined) return null;
  if (by === 0) return <span class="change muted">±0</span>;
  return <span class={by < 0 ? "change down" : "change up"}>{signed(by)}</span>;
}
