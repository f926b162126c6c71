import { useState } from "preact/hooks";
import { ratings } from "../api/clients";
import type { ListPuzzlesResponse, Puzzle } from "../gen/corazones/rating/v1/review_pb";
import { dateOf, t } from "../i18n";
import { OpenGame } from "../records/open-game";
import { link } from "../router";
import { Heading } from "../ui/heading";
import { Pending, useLoad } from "../ui/load";
import { linkToTurn } from "./address";
import { Attempt } from "./attempt";
import { ReviewLatest } from "./review-latest";
import { words } from "./words";

/** The player's own mistakes, one at a time. After the last of a list it asks for those that are still due. */
export function PuzzlesPage() {
  const [lists, setLists] = useState(0);
  const loading = useLoad(() => ratings.listPuzzles({}), String(lists));
  const again = () => setLists((count) => count + 1);
  return loading.value ? <List due={loading.value} onEnd={again} /> : <Pending of={loading} />;
}

function List({ due, onEnd }: { due: ListPuzzlesResponse; onEnd(): void }) {
  const [at, setAt] = useState(0);
  const puzzle = due.puzzles[at];
  if (!puzzle) return <NoneDue due={due} onReviewed={onEnd} />;
  const next = () => (at + 1 < due.puzzles.length ? setAt(at + 1) : onEnd());
  return (
    <div class="page" key={at}>
      <div class="title-row">
        <div class="grows">
          <Heading>{words().puzzles.title}</Heading>
          <small>{words().puzzles.number(at + 1, due.dueCount)}</small>
        </div>
        {due.puzzles.length > 1 && (
          <button type="button" class="small" onClick={next}>
            {words().puzzles.skip}
          </button>
        )}
      </div>
      <One puzzle={puzzle} onNext={next} />
    </div>
  );
}

function One({ puzzle, onNext }: { puzzle: Puzzle; onNext(): void }) {
  const { tableId, seat } = puzzle;
  return (
    <OpenGame id={tableId}>
      {(game) => (
        <Attempt game={game} seat={seat} turn={puzzle}>
          <button type="button" class="primary" onClick={onNext}>
            {words().puzzles.next}
          </button>
          <a class="button" href={linkToTurn("review", tableId, seat, puzzle)}>
            {t().review}
          </a>
        </Attempt>
      )}
    </OpenGame>
  );
}

function NoneDue({ due: { nextTime }, onReviewed }: { due: ListPuzzlesResponse; onReviewed(): void }) {
  const profile = useLoad(() => ratings.getProfile({})).value?.profile;
  const { puzzles } = words();
  return (
    <div class="page narrow">
      <Heading>{puzzles.title}</Heading>
      <section class="panel">
        <p>{nextTime ? puzzles.nextDue(dateOf(nextTime)) : puzzles.none}</p>
        <p class="muted">{puzzles.comeFrom}</p>
        {profile && <ReviewLatest profile={profile} onReviewed={onReviewed} />}
        <a class="button" href={link()}>
          {t().play}
        </a>
      </section>
    </div>
  );
}
