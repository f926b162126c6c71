import { Rank, Suit } from "../gen/corazones/game/v1/game_pb";
import { cardOf, queenOfSpades } from "./card";
import { Face } from "./face";

const hearts = (rank: Rank) => cardOf({ rank, suit: Suit.HEARTS });
const cards = [hearts(Rank.TEN), hearts(Rank.JACK), hearts(Rank.KING), hearts(Rank.ACE), queenOfSpades];

/** Five cards, for ornament. */
export function Fan() {
  return (
    <div class="ornament" aria-hidden="true">
      {cards.map((card, i) => (
        <span key={card} style={{ "--place": i - 2 }}>
          <Face card={card} />
        </span>
      ))}
    </div>
  );
}
