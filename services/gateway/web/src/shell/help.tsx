import "./help.css";
import { cardOf, queenOfSpades } from "../cards/card";
import { Face } from "../cards/face";
import { Rank, Suit } from "../gen/corazones/game/v1/game_pb";
import { t } from "../i18n";

const of = (suit: Suit, ...ranks: Rank[]) => ranks.map((rank) => cardOf({ rank, suit }));

/** The cards that illustrate each lesson. */
const pictures = [
  [...of(Suit.HEARTS, Rank.SEVEN), queenOfSpades],
  [...of(Suit.SPADES, Rank.KING, Rank.ACE), ...of(Suit.HEARTS, Rank.ACE)],
  of(Suit.CLUBS, Rank.TWO, Rank.NINE, Rank.KING),
  of(Suit.HEARTS, Rank.THREE),
  [...of(Suit.HEARTS, Rank.KING, Rank.ACE), queenOfSpades],
];

export function Help() {
  return (
    <>
      {t().lessons.map(([title, text], i) => (
        <section key={title} class="lesson">
          <div aria-hidden="true">
            {pictures[i]?.map((card) => (
              <Face key={card} card={card} />
            ))}
          </div>
          <h3>{title}</h3>
          <p>{text}</p>
        </section>
      ))}
      <p class="muted">{t().keyboardHelp}</p>
    </>
  );
}
