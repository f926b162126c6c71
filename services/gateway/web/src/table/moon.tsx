import "./moon.css";
import { queenOfSpades } from "../cards/card";
import { Face } from "../cards/face";

const hearts = Array.from({ length: 13 }, (_, i) => 39 + i);
const cards = [...hearts.slice(0, 7), queenOfSpades, ...hearts.slice(7)];

/** Night falls on the table, and the moon rises among the fourteen cards that won it. */
export function Moon({ text }: { text: string }) {
  return (
    <div class="moon" aria-hidden="true">
      <svg class="stars" viewBox="0 0 100 100" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
        {Array.from({ length: 70 }, (_, i) => (
          <circle key={i} cx={(i * 61.8) % 100} cy={(i * i * 7.3) % 100} r={0.1 + (i % 4) * 0.05} />
        ))}
      </svg>
      <div class="orbit">
        <div class="disc" />
        {cards.map((card, i) => (
          <span key={card} style={{ "--place": i - 7 }}>
            <Face card={card} />
          </span>
        ))}
      </div>
      <p>{text}</p>
    </div>
  );
}
