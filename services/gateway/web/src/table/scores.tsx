import "./scores.css";
import type { Player, Score, Seat } from "../gen/corazones/game/v1/game_pb";
import { figure, isolate, signed, t } from "../i18n";
import { Icon } from "../ui/icon";
import { Breakable } from "../ui/name";
import type { Arrival } from "./arrivals";
import { nameOf, playerAt } from "./seats";

interface Scored {
  scores: Score[];
  moonShooter: Seat;
}

interface SheetProps {
  players: Player[];
  sheet: Scored[];
  substitutions?: Arrival[];
}

/** Every hand's points, and the totals. Points that a latecomer took over with the seat are marked. */
export function ScoreSheet({ players, sheet, substitutions = [] }: SheetProps) {
  const firstHand = (seat: Seat) =>
    Math.max(1, ...substitutions.filter(({ player }) => player?.seat === seat).map(({ handNumber }) => handNumber));
  const latecomers = players.filter(({ seat }) => firstHand(seat) > 1);
  const totals = players.map((_, i) => sheet.at(-1)?.scores[i]?.total ?? 0);
  return (
    <table class="sheet">
      {latecomers.length > 0 && (
        <caption>
          {latecomers.map((player) => (
            <small key={player.seat}>* {t().playedFromHand(isolate(nameOf(player)), firstHand(player.seat))}</small>
          ))}
        </caption>
      )}
      <thead>
        <tr>
          <th scope="col">
            <span class="sr-only">{t().hand}</span>
          </th>
          {players.map((player) => (
            <th key={player.seat} scope="col">
              <Breakable name={nameOf(player)} program={player.program} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sheet.map(({ scores, moonShooter }, i) => (
          <tr key={i}>
            <th scope="row">{i + 1}</th>
            {scores.map(({ seat, points }) => (
              <td key={seat}>
                {seat === moonShooter && <Icon name="moon" label={t().moon} />}
                {figure(points)}
                {i + 1 < firstHand(seat) && "*"}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">
            <span aria-hidden="true">Σ</span>
            <span class="sr-only">{t().total}</span>
          </th>
          {totals.map((total, i) => (
            <td key={i} data-leading={sheet.length > 0 && total === Math.min(...totals)}>
              {figure(total)}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

/** The hand just played, best total first. It lies in the middle of the table while the next is passed. */
export function HandScores({ players, scored, number }: { players: Player[]; scored: Scored; number: number }) {
  return (
    <div class="hand-scores">
      <table>
        <caption>{t().afterHand(number)}</caption>
        <tbody>
          {[...scored.scores]
            .sort((a, b) => a.total - b.total)
            .map(({ seat, points, total }) => (
              <tr key={seat}>
                <th scope="row">
                  <Breakable name={nameOf(playerAt(players, seat))} program={playerAt(players, seat)?.program} />
                </th>
                <td>{signed(points)}</td>
                <td>{figure(total)}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
