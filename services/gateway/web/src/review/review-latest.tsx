import "./review.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ratings } from "../api/clients";
import { EndReason } from "../gen/corazones/game/v1/game_pb";
import type { Profile } from "../gen/corazones/rating/v1/rating_pb";
import { viewpointOf } from "../records/notes";
import { summaryOf } from "../records/summary";
import { useLoad } from "../ui/load";
import { report } from "../ui/notices";
import { fetchReview, type Progress } from "./calls";
import { ProgressBar } from "./progress";
import { words } from "./words";

const atOnce = 5;

/** A game in which a bot made most of the moves leaves no point in the history, even once it is reviewed. */
const reviewed = new Set<string>();

/** Offers to review the player's latest games that have no review, one after another. Leaving the page stops it. */
export function ReviewLatest({ profile, onReviewed }: { profile: Profile; onReviewed(): void }) {
  const { userId, reviewHistory } = profile;
  const latest = useLoad(() => ratings.listGames({ userId, pageSize: 20 }), userId, 0, "latest").value?.games ?? [];
  const [work, setWork] = useState<{ number: number; of: number; progress: Progress }>();
  const stop = useMemo(() => new AbortController(), []);
  useEffect(() => () => stop.abort(), []);

  // A forfeited game may have no move of the player's own, and would then be offered for ever.
  const games = latest
    .filter((game) => game.reason === EndReason.FINISHED && !summaryOf(game, userId).forfeited)
    .filter((game) => !reviewHistory.some(({ tableId }) => tableId === game.tableId) && !reviewed.has(game.tableId))
    .slice(0, atOnce);

  async function reviewAll() {
    for (const [i, game] of games.entries()) {
      const show = (done: Progress) =>
        setWork({ number: i + 1, of: games.length, progress: done === "busy" ? done : (i + done) / games.length });
      show(0);
      await fetchReview(game.tableId, viewpointOf(game, userId), show, stop.signal).then(
        () => reviewed.add(game.tableId),
        report,
      );
    }
    setWork(undefined);
    onReviewed();
  }

  if (work) return <ProgressBar label={words().latest.working(work.number, work.of)} progress={work.progress} />;
  if (games.length === 0) return null;
  return (
    <button type="button" onClick={reviewAll}>
      {words().latest.offer(games.length)}
    </button>
  );
}
