import type { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import type { Decision } from "../gen/corazones/rating/v1/review_pb";
import { figure, t } from "../i18n";
import { playersInHand } from "../records/notes";
import { nameAt, nameOf, seats } from "../table/seats";
import { Breakable } from "../ui/name";
import type { Turn } from "./address";
import { turnInWords, verdictInWords } from "./judgement";
import { handsInto, type TurningPoint, turningPoints } from "./turning-points";
import { words } from "./words";

interface Props {
  game: Game;
  seat: Seat;
  costliest: Decision[];
  onShow(turn: Turn): void;
}

/** The four totals over the hands. Each turning point is a numbered flag, and a line in the list below. */
export function Chart({ game, seat, costliest, onShow }: Props) {
  const length = game.hands.length;
  const totalsOf = (of: Seat) => [
    0,
    ...game.hands.flatMap(({ scores }) => scores.find((score) => score.seat === of)?.total ?? []),
  ];
  const all = seats.flatMap(totalsOf);
  const low = Math.floor(Math.min(...all) / 10) * 10;
  const high = Math.max(10, Math.ceil(Math.max(...all) / 10) * 10);
  const lineOf = (of: Seat) =>
    totalsOf(of).map((total, i) => `${(100 * i) / length} ${(100 * (high - total)) / (high - low)}`);
  const points = turningPoints(game, costliest);
  const across = points.map((point) => (100 * handsInto(point)) / length);
  const rows = stagger(across);
  const every = Math.ceil(length / 10);

  return (
    <section class="panel">
      <h2>{words().chart}</h2>
      <div class="graph score-chart" style={{ "--rows": Math.max(-1, ...rows) + 1 }}>
        <div class="levels" aria-hidden="true">
          {[high, (high + low) / 2, low].map((level) => (
            <span key={level}>{figure(level)}</span>
          ))}
        </div>
        <div class="plot">
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={words().chartLabel}>
            <path class="rules" d="M0 0H100M0 50H100M0 100H100" />
            {across.map((x, i) => (
              <path key={i} class="pole" d={`M${x} 0V100`} />
            ))}
            {seats.map((each) => (
              <path key={each} class={`seat-${each}`} data-own={each === seat} d={`M${lineOf(each).join("L")}`} />
            ))}
          </svg>
          {points.map((point, i) => (
            // The list has the same buttons for the keyboard.
            <button
              key={i}
              type="button"
              class="flag"
              tabIndex={-1}
              aria-label={`${i + 1}. ${describe(game, point)}`}
              style={{ left: `${across[i]}%`, "--row": rows[i] }}
              onClick={() => onShow(point)}
            >
              {i + 1}
            </button>
          ))}
        </div>
        <div class="dates" aria-hidden="true">
          {game.hands.map(({ handNumber: n }) => (
            <span key={n}>{n % every === 0 && (length > 4 ? n : t().handNumber(n))}</span>
          ))}
        </div>
      </div>
      <ul class="actions score-chart">
        {game.players.map((player) => (
          <li key={player.seat} class="inline">
            <svg class="key" viewBox="0 0 30 4" aria-hidden="true">
              <path class={`seat-${player.seat}`} data-own={player.seat === seat} d="M0 2H30" />
            </svg>
            <Breakable class="name" name={nameOf(player)} /> {figure(totalsOf(player.seat).at(-1) ?? 0)}
          </li>
        ))}
      </ul>
      <ol class="turning-points" aria-label={words().turningPoints}>
        {points.map((point, i) => (
          <li key={i}>
            <button type="button" class="link" onClick={() => onShow(point)}>
              <span class="flag">{i + 1}</span> <u>{describe(game, point)}</u>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function describe(game: Game, point: TurningPoint): string {
  const hand = t().handNumber(point.handNumber);
  if (point.kind === "decision") return `${turnInWords(point)} · ${verdictInWords(point.decision)}`;
  const name = nameAt(playersInHand(game, point.handNumber), point.seat);
  return `${hand} · ${point.kind === "moon" ? t().shotTheMoon(name) : words().takesLead(name)}`;
}

/** Gives each flag the lowest row in which it is clear of the one before, even on a phone. */
function stagger(across: number[]): number[] {
  const lastInRow: number[] = [];
  return across.map((x) => {
    const free = lastInRow.findIndex((last) => x - last >= 10);
    const row = free < 0 ? lastInRow.length : free;
    lastInRow[row] = x;
    return row;
  });
}
