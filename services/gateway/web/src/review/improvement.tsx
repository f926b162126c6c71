import { myId } from "../api/session";
import type { Profile } from "../gen/corazones/rating/v1/rating_pb";
import type { ReviewPoint } from "../gen/corazones/rating/v1/review_pb";
import { Graph } from "../records/graph";
import { link } from "../router";
import { decimal } from "./decimal";
import { ReviewLatest } from "./review-latest";
import { gamesForATrend, trendOf } from "./trend";
import { words } from "./words";

/** The part of a profile that says whether its owner's decisions are getting better. */
export function Improvement({ profile, onReviewed }: { profile: Profile; onReviewed(): void }) {
  const history = profile.reviewHistory;
  const own = profile.userId === myId.value;
  if (!own && history.length === 0) return null;
  const costs = history.map(({ costPerHand }) => costPerHand);
  const { trend, puzzles } = words();
  return (
    <section class="panel improvement">
      <div class="title-row">
        <h2>{trend.title}</h2>
        {own && (
          <a class="button small" href={link("puzzles")}>
            {puzzles.title}
          </a>
        )}
      </div>
      <p>{inWords(history)}</p>
      {history.length > 1 && (
        <>
          <Graph
            values={costs}
            low={0}
            high={Math.max(2, Math.ceil(Math.max(...costs) / 2) * 2)}
            label={trend.graphLabel(decimal(costs[0] ?? 0), decimal(costs.at(-1) ?? 0))}
            games={history}
          />
          <small>{trend.graphShows}</small>
        </>
      )}
      {own && <ReviewLatest profile={profile} onReviewed={onReviewed} />}
    </section>
  );
}

function inWords(history: ReviewPoint[]): string {
  const { trend } = words();
  if (history.length === 0) return trend.none;
  const { direction, before, after, overall } = trendOf(history);
  if (direction === "tooFew") return trend.tooFew(decimal(overall), history.length, gamesForATrend);
  if (direction === "unclear") return trend.unclear(decimal(overall), history.length);
  return trend[direction](decimal(before), decimal(after), history.length);
}
