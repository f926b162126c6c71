// The lobby's offers of the lesson. Somebody whose seat keeps them from another gets none.
import { ratings } from "../api/clients";
import { t } from "../i18n";
import { tiedTo } from "../lobby/view";
import { Button } from "../ui/button";
import { useLoad } from "../ui/load";
import { startLesson } from "./start";

/** The player is known to have no game on record. */
export const useIsNewcomer = (): boolean => useLoad(() => ratings.listGames({ pageSize: 1 })).value?.games.length === 0;

export function LessonPanel() {
  if (tiedTo.value) return null;
  const words = t().learn;
  return (
    <section class="panel lesson-offer">
      <div class="grows">
        <h2>{words.title}</h2>
        <p>{words.text}</p>
      </div>
      <Button class="primary" onClick={startLesson}>
        {words.start}
      </Button>
    </section>
  );
}

export function LessonLink() {
  if (tiedTo.value) return null;
  return (
    <Button class="link" onClick={startLesson}>
      {t().learn.start}
    </Button>
  );
}
