import "./hint-reason.css";
import { useEffect } from "preact/hooks";
import type { Option } from "../gen/corazones/game/v1/game_pb";
import { announce } from "../ui/notices";
import { instructive, sentence } from "./sentence";

/** Why the hint is what it is. It lies where the table has no cards, and takes no room from them. */
export function HintReason({ options }: { options: Option[] }) {
  const [best, other] = [options[0], instructive(options)];
  const text = best && other && sentence(best, other);
  useEffect(() => {
    if (text) announce(text);
  }, [text]);
  if (!text) return null;
  return (
    <div class="hint-reason" data-pass={best.cards.length > 1}>
      <p>{text}</p>
    </div>
  );
}
