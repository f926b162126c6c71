import type { RatingPoint } from "../gen/corazones/rating/v1/rating_pb";
import { dateOf, figure, t } from "../i18n";

const startingRating = 1500;

/** A rating after each game. */
export function RatingGraph({ history, games }: { history: RatingPoint[]; games: number }) {
  const values = [...(games > history.length ? [] : [startingRating]), ...history.map((point) => point.value)];
  const low = Math.floor((Math.min(...values) - 10) / 50) * 50;
  const high = Math.ceil((Math.max(...values) + 10) / 50) * 50;
  const label = t().graphLabel(Math.round(values[0] ?? 0), Math.round(values.at(-1) ?? 0));
  return <Graph values={values} low={low} high={high} label={label} games={history} />;
}

interface Props {
  values: number[];
  low: number;
  high: number;
  label: string;
  games: Pick<RatingPoint, "endTime">[];
}

/** A figure over a run of games. It stretches to any width, so its labels are not part of the drawing. */
export function Graph({ values, low, high, label, games }: Props) {
  const line = values
    .map((value, i) => `${(100 * i) / Math.max(1, values.length - 1)} ${(100 * (high - value)) / (high - low)}`)
    .join("L");
  return (
    <div class="graph" role="img" aria-label={label}>
      <div class="levels">
        <span>{figure(high)}</span>
        <span>{figure((high + low) / 2)}</span>
        <span>{figure(low)}</span>
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="rules" d="M0 0H100M0 50H100M0 100H100" />
        <path class="area" d={`M${line}V100H0Z`} />
        <path class="line" d={`M${line}`} />
      </svg>
      <div class="dates">
        <span>{games.length > 1 && dateOf(games[0]?.endTime)}</span>
        <span>{dateOf(games.at(-1)?.endTime)}</span>
      </div>
    </div>
  );
}
