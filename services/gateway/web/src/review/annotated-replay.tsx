import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import type { Decision, Review } from "../gen/corazones/rating/v1/review_pb";
import { isolate, t } from "../i18n";
import { type Step, stepOf } from "../records/moments";
import { ReplayAt } from "../records/replay";
import { nameOf } from "../table/seats";
import { type Account, holderOf } from "./account";
import { linkToTurn } from "./address";
import { Judgement, Options } from "./judgement";
import { words } from "./words";

interface Props {
  game: Game;
  review: Review;
  account: Account;
  steps: Step[];
  at: number;
  /** How often the player has been led here from elsewhere. Each time brings the replay into view. */
  arrivals: number;
  onMove(at: number): void;
}

/** The replay, and beside it the judgement of the move that it shows. */
export function AnnotatedReplay({ game, review, account, steps, at, arrivals, onMove }: Props) {
  const whole = useRef<HTMLDivElement>(null);
  const said = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (arrivals === 0) return;
    whole.current?.scrollIntoView();
    said.current?.scrollIntoView({ block: "nearest" });
    said.current?.focus({ preventScroll: true });
  }, [arrivals]);

  const decision = review.decisions.find((each) => stepOf(steps, each) === at);
  const mistakes = account.mistakes.map((each) => stepOf(steps, each));
  const jumps = [
    [words().previousMistake, mistakes.filter((step) => step < at).at(-1)],
    [words().nextMistake, mistakes.find((step) => step > at)],
  ] as const;

  function madeBy({ handNumber }: Decision): string {
    const holder = holderOf(game, review.seat, handNumber);
    return holder === account.player ? words().byBot : words().byOther(isolate(nameOf(holder)));
  }

  return (
    <div class="halves" ref={whole}>
      <ReplayAt game={game} steps={steps} at={at} viewer={review.seat} onMove={onMove} />
      <section class="panel decision">
        <div class="jumps">
          {jumps.map(([label, to]) => (
            <button
              key={label}
              type="button"
              class="small"
              aria-disabled={to === undefined}
              onClick={() => to !== undefined && onMove(to)}
            >
              {label}
            </button>
          ))}
        </div>
        <div class="column said" role="status" tabIndex={-1} ref={said}>
          {decision && !account.own.includes(decision) && <p class="stand-in">{madeBy(decision)}</p>}
          {decision ? <Judgement decision={decision} /> : <p class="muted">{words().noDecision}</p>}
        </div>
        {decision && (
          <>
            <Options decision={decision} />
            <a class="button" href={linkToTurn("try", game.tableId, review.seat, decision)}>
              {t().tryAgain}
            </a>
          </>
        )}
      </section>
    </div>
  );
}
