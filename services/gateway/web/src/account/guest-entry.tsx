import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { enterAsGuest } from "../api/entrance";
import { knownCode, needsCode } from "../api/server";
import { t } from "../i18n";
import { playBots } from "../lobby/bots";
import { route } from "../router";
import { Form } from "../ui/form";
import { report } from "../ui/notices";
import { CodeField } from "./entry-fields";

/** A new guest's game is being set up, and the lobby should not flash by meanwhile. */
export const startingFirstGame = signal(false);

export async function playBotsAsGuest(): Promise<void> {
  await enterAsGuest();
  startingFirstGame.value = true;
  await playBots().catch(report);
  startingFirstGame.value = false;
}

/** One click in: to the table of a link, or else to a game against bots. Without `showCode` the field waits for a need. */
export function GuestEntry({ showCode }: { showCode: boolean }) {
  const [tried, setTried] = useState(false);
  const words = t().front;
  const toTable = { join: words.sitAsGuest, table: words.watchAsGuest }[route.value.page];
  async function enter() {
    setTried(true);
    if (needsCode() && !knownCode.value) throw () => t().reasons.BAD_REGISTRATION_CODE;
    await (toTable ? enterAsGuest() : playBotsAsGuest());
  }
  return (
    <div class="guest-entry">
      <Form submit={toTable ?? words.playNow} look="gold large" onSubmit={enter}>
        {needsCode() && (showCode || tried) && <CodeField />}
      </Form>
      <small>{words.noAccountNeeded}</small>
    </div>
  );
}
