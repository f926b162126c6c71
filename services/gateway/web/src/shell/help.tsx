import "./help.css";
import { useRef } from "preact/hooks";
import { startLessonAsGuest } from "../account/guest-entry";
import { knownCode, needsCode, takesGuests } from "../api/server";
import { myId } from "../api/session";
import { type Card, cardOf, jackOfDiamonds, queenOfSpades } from "../cards/card";
import { Face } from "../cards/face";
import { Rank, type Rules, Suit } from "../gen/corazones/game/v1/game_pb";
import { t } from "../i18n";
import { startLesson } from "../lesson/start";
import { turnTime } from "../lobby/terms";
import { tableById, tiedTo } from "../lobby/view";
import { route } from "../router";
import { feed } from "../table/current";
import type { TableState } from "../table/state";
import { Button } from "../ui/button";

const of = (suit: Suit, ...ranks: Rank[]) => ranks.map((rank) => cardOf({ rank, suit }));

interface Lesson {
  title: string;
  text: string;
  cards: Card[];
}

function lessons(rules?: Rules): Lesson[] {
  const { points, jack, pass, follow, hearts, moon } = t().lessons;
  const high = [...of(Suit.SPADES, Rank.KING, Rank.ACE), ...of(Suit.HEARTS, Rank.ACE)];
  return [
    {
      title: points.title,
      text: `${points.text} ${rules?.handCount ? points.afterHands(rules.handCount) : points.atTarget(rules?.targetScore || 50)}`,
      cards: [...of(Suit.HEARTS, Rank.SEVEN), queenOfSpades],
    },
    ...(rules?.jackOfDiamonds ? [{ ...jack, cards: [jackOfDiamonds] }] : []),
    { ...(rules?.noPassing ? pass.never : pass.three), cards: high },
    { ...follow, cards: of(Suit.CLUBS, Rank.TWO, Rank.NINE, Rank.KING) },
    {
      title: hearts.title,
      text: [
        rules?.pointsOnFirstTrick ? hearts.anyFirstTrick : hearts.cleanFirstTrick,
        rules?.queenBreaksHearts ? hearts.byHeartOrQueen : hearts.byHeart,
      ].join(" "),
      cards: of(Suit.HEARTS, Rank.THREE),
    },
    {
      title: moon.title,
      text: rules?.moonSubtracts ? moon.subtracts : moon.adds,
      cards: [...of(Suit.HEARTS, Rank.KING, Rank.ACE), queenOfSpades],
    },
  ];
}

function clockRules({ untimed, pausable, turnMs }: TableState): string {
  if (untimed) return t().clockHelp.untimed;
  return [t().clockHelp.timed(turnTime(turnMs / 1000)), pausable ? t().clockHelp.pauses : ""].join(" ");
}

/** Not for somebody whose seat keeps them from another, or who could not come in as a guest. */
function LessonOffer() {
  const place = useRef<HTMLDivElement>(null);
  const mayStart = myId.value ? !tiedTo.value : takesGuests() && (!needsCode() || knownCode.value);
  if (!mayStart) return null;
  function start() {
    // As Escape does, since the help would cover the table.
    place.current?.closest("dialog")?.dispatchEvent(new Event("cancel"));
    return myId.value ? startLesson() : startLessonAsGuest();
  }
  return (
    <div class="actions" ref={place}>
      <Button class="primary" onClick={start}>
        {t().learn.start}
      </Button>
    </div>
  );
}

/** The rules of the table in view, and elsewhere the standard ones. */
export function Help() {
  const { page, id } = route.value;
  const game = page === "table" ? feed.value?.state.value : undefined;
  const rules = page === "table" ? (game ?? tableById(id))?.rules : undefined;
  return (
    <>
      <LessonOffer />
      {lessons(rules).map(({ title, text, cards }) => (
        <section key={title} class="lesson">
          <div aria-hidden="true">
            {cards.map((card) => (
              <Face key={card} card={card} />
            ))}
          </div>
          <h3>{title}</h3>
          <p>{text}</p>
        </section>
      ))}
      {game && (
        <section>
          <h3>{t().clockHelp.title}</h3>
          <p>{clockRules(game)}</p>
        </section>
      )}
      <p class="muted">{t().keyboardHelp}</p>
    </>
  );
}
