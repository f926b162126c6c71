import "./scores.css";
import type { Player, Score, Seat } from "../gen/corazones/game/v1/game_pb";
import { signed, t } from "../i18n";
import { Icon } from "../ui/icon";
import { nameOf, playerAt } from "./seats";

interface Scored {
  scores: Score[];
  moonShooter: Seat;
}

/** Every hand's points, and the totals. */
export function ScoreSheet({ players, sheet }: { players: Player[]; sheet: Scored[] }) {
  const totals = players.map((_, i) => sheet.at(-1)?.scores[i]?.total ?? 0);
  return (
    <table class="sheet">
      <thead>
        <tr>
          <th scope="col">
            <span class="sr-only">{t().hand}</span>
          </th>
          {players.map((player) => (
            <th key={player.seat} scope="col" title={nameOf(player)}>
              <bdi>{nameOf(player)}</bdi>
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
                {points}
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
              {total}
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
                  <bdi>{nameOf(playerAt(players, seat))}</bdi>
                </th>
                <td>{signed(points)}</td>
                <td>{total}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
