import { useState } from "preact/hooks";
import { t } from "../i18n";
import { OpenGame } from "../records/open-game";
import { Heading } from "../ui/heading";
import { linkToTurn, readAddress } from "./address";
import { Attempt } from "./attempt";
import { words } from "./words";

/** A decision of a review on a page of its own, where no other hand or figure is in view. */
export function TryPage({ id, rest }: { id: string; rest: string }) {
  const { seat, turn } = readAddress(rest);
  const [tries, setTries] = useState(0);
  return (
    <OpenGame id={id}>
      {(game) => (
        <div class="page" key={tries}>
          <div class="title-row">
            <Heading>{t().tryAgain}</Heading>
            <a class="button small" href={linkToTurn("review", id, seat, turn)}>
              {t().review}
            </a>
          </div>
          <Attempt game={game} seat={seat} turn={turn}>
            <button type="button" onClick={() => setTries(tries + 1)}>
              {words().anotherMove}
            </button>
          </Attempt>
        </div>
      )}
    </OpenGame>
  );
}
