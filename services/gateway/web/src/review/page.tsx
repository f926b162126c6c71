import "./review.css";
import { useMemo, useState } from "preact/hooks";
import { myId } from "../api/session";
import type { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import type { Review } from "../gen/corazones/rating/v1/review_pb";
import { dateOf, t } from "../i18n";
import { stepOf, stepsOf } from "../records/moments";
import { viewpointOf } from "../records/notes";
import { OpenGame } from "../records/open-game";
import { useStep } from "../records/replay";
import { link } from "../router";
import { nameOf, seats } from "../table/seats";
import { Heading } from "../ui/heading";
import { Pending, useLoad } from "../ui/load";
import { Breakable } from "../ui/name";
import { accountOf, subjectOf } from "./account";
import { readAddress, type Turn } from "./address";
import { AnnotatedReplay } from "./annotated-replay";
import { fetchReview, type Progress } from "./calls";
import { Chart } from "./chart";
import { Hands } from "./hands";
import { ProgressBar } from "./progress";
import { Costliest, Totals } from "./summary";
import { words } from "./words";

export function ReviewPage({ id, rest }: { id: string; rest: string }) {
  const { seat, turn, userId } = readAddress(rest);
  return (
    <OpenGame id={id}>
      {(game) => (
        <SeatReview
          game={game}
          seat={seats.find((each) => each === seat) ?? viewpointOf(game, myId.value)}
          turn={turn}
          userId={userId || myId.value}
        />
      )}
    </OpenGame>
  );
}

function SeatReview({ game, seat, turn, userId }: { game: Game; seat: Seat; turn: Turn; userId: string }) {
  const { tableId } = game;
  const [progress, setProgress] = useState<Progress>(0);
  const loading = useLoad((stop) => fetchReview(tableId, seat, setProgress, stop), tableId, 0, "review");
  return (
    <div class="page review">
      <div class="title-row">
        <div>
          <Heading>{t().review}</Heading>
          <small>{dateOf(game.endTime)}</small>
        </div>
        <div class="actions">
          <a class="button small" href={link("game", tableId)}>
            {t().result}
          </a>
          {myId.value && (
            <a class="button small" href={link("puzzles")}>
              {words().puzzles.title}
            </a>
          )}
        </div>
      </div>
      <nav class="tabs" aria-label={words().whose}>
        {seats.map((each) => (
          <a key={each} href={link("review", `${tableId}/${each}`)} aria-current={each === seat && "page"}>
            <Breakable name={nameOf(subjectOf(game, each, each === seat ? userId : myId.value))} />
          </a>
        ))}
      </nav>
      {loading.value ? (
        <Findings game={game} review={loading.value} turn={turn} userId={userId} />
      ) : loading.error === undefined ? (
        <ProgressBar label={progress ? words().working : words().waiting} progress={progress} />
      ) : (
        <Pending of={loading} />
      )}
    </div>
  );
}

function Findings({ game, review, turn, userId }: { game: Game; review: Review; turn: Turn; userId: string }) {
  const steps = useMemo(() => stepsOf(game), [game]);
  const account = accountOf(game, review, userId);
  const linked = stepOf(steps, turn);
  const [at, setAt] = useStep(steps.length - 1, Math.max(0, linked));
  const [arrivals, setArrivals] = useState(linked < 0 ? 0 : 1);
  function show(to: Turn) {
    setAt(stepOf(steps, to));
    setArrivals(arrivals + 1);
  }

  if (review.hands.length === 0) return <p class="empty">{words().noDecisions}</p>;
  return (
    <>
      <div class="halves">
        <Costliest tableId={game.tableId} seat={review.seat} account={account} onShow={show} />
        <div class="column">
          <Totals account={account} all={review.decisions.length} />
          <Chart game={game} seat={review.seat} costliest={account.costliest} onShow={show} />
        </div>
      </div>
      <AnnotatedReplay {...{ game, review, account, steps, at, arrivals }} onMove={setAt} />
      <Hands hands={account.hands} />
    </>
  );
}
