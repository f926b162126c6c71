import { t } from "../i18n";
import { link } from "../router";
import { useDay } from "./client";
import { OwnTry, Rhythm } from "./own";
import { Results } from "./results";
import { words } from "./words";

/** Today's deal on the front page, which does without it if it cannot be had. */
export function DailyPanel() {
  const { day, results } = useDay("", 3);
  if (!day) return null;
  return (
    <section class="panel daily">
      <div class="title-row">
        <h2>{t().dailyDeal}</h2>
        <Rhythm day={day} />
      </div>
      <OwnTry day={day} />
      {results.length > 0 && <Results day={day} results={results} maxFriends={5} />}
      <a href={link("daily")}>{words().allResults}</a>
    </section>
  );
}
