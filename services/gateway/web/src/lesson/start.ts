// The lesson is an ordinary game of one hand. Only this browser knows that it has a coach.
import { signal } from "@preact/signals";
import { BotLevel } from "../gen/corazones/game/v1/game_pb";
import { moveTo } from "../lobby/actions";
import { startAlone } from "../lobby/bots";
import { untimedGame } from "../lobby/view";
import { load, onChange, save } from "../storage";

const key = "corazones.lesson.v1";

interface Lesson {
  tableId: string;
  dismissed?: boolean;
}

/** The last lesson that was started here. */
export const lesson = signal(load<Lesson>(key));
onChange(key, () => {
  lesson.value = load(key);
});

export function setLesson(value: Lesson): void {
  save(key, value);
  lesson.value = value;
}

/** Goes on with an unfinished lesson, and brings its coach back. Otherwise it starts one. */
export async function startLesson(): Promise<void> {
  const coachAt = (tableId: string) => setLesson({ tableId });
  const unfinished = untimedGame.value?.id;
  if (!unfinished || unfinished !== lesson.value?.tableId) return startAlone(BotLevel.EASY, { handCount: 1 }, coachAt);
  coachAt(unfinished);
  await moveTo(unfinished);
}
