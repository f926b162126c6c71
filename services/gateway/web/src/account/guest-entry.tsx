import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { enterAsGuest } from "../api/entrance";
import { hasClubs, knownCode, needsCode } from "../api/server";
import { t } from "../i18n";
import { startLesson } from "../lesson/start";
import { playBots } from "../lobby/bots";
import { route } from "../router";
import { Form } from "../ui/form";
import { report } from "../ui/notices";
import { CodeField } from "./entry-fields";

/** A new guest's game is being set up, and the lobby should not flash by meanwhile. */
export const startingFirstGame = signal(false);

async function startAsGuest(game: () => Promise<void>): Promise<void> {
  await enterAsGuest();
  startingFirstGame.value = true;
  await game().catch(report);
  startingFirstGame.value = false;
}

export const playBotsAsGuest = (): Promise<void> => startAsGuest(playBots);

export const startLessonAsGuest = (): Promise<void> => startAsGuest(startLesson);

const playDailyAsGuest = () => startAsGuest(async () => (await import("../daily/client")).playDaily());

/**
 * One click in: to the table of a link, or else to a game against bots, the lesson or the daily deal.
 * Without `showCode` the field waits for a need.
 */
export function GuestEntry({ showCode }: { showCode: boolean }) {
  const [tried, setTried] = useState(false);
  const words = t().front;
  const { page } = route.value;
  const toTable = { join: words.sitAsGuest, table: words.watchAsGuest, tournament: words.lookAsGuest }[page];
  const ways: [string, () => Promise<void>][] = [toTable ? [toTable, enterAsGuest] : [words.playNow, playBotsAsGuest]];
  if (!toTable) ways.push([t().learn.invitation, startLessonAsGuest]);
  if (hasClubs.value && !toTable) ways[page === "daily" ? "unshift" : "push"]([words.dailyAsGuest, playDailyAsGuest]);
  async function enter(way: () => Promise<void>) {
    setTried(true);
    if (needsCode() && !knownCode.value) throw () => t().reasons.BAD_REGISTRATION_CODE;
    await way();
  }
  return (
    <div class="guest-entry">
      {ways.map(([text, way], i) => (
        <Form key={i} submit={text} look={i === 0 ? "gold large" : ""} onSubmit={() => enter(way)}>
          {i === 0 && needsCode() && (showCode || tried) && <CodeField />}
        </Form>
      ))}
      <small>{words.noAccountNeeded}</small>
    </div>
  );
}
