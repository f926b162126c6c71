import { computed, effect } from "@preact/signals";
import { serverName } from "../api/server";
import { visible } from "../device";
import { t } from "../i18n";
import { headline, keyOf, offers } from "../lobby/invitations";
import { feed } from "../table/current";
import { chime } from "../table/sound";

const openTurn = computed(() => feed.value?.prompt?.turn);

/** An invitation shows in a tab that is in view too, where a dialog may be covering it. */
const call = computed(() => {
  if (openTurn.value !== undefined && !visible.value) return t().yourTurn;
  return offers.value[0] && headline(offers.value[0]);
});

/** Calls the player to their turn or to an invitation: by the tab's title and icon, and by a chime if sound is on. */
export function callAttention(): void {
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  effect(() => {
    document.title = call.value ? `♥ ${call.value} · ${serverName.value}` : serverName.value;
    icon?.setAttribute("href", call.value ? "icon-turn.svg" : "icon.svg");
  });
  effect(() => {
    if (openTurn.value !== undefined) chime();
  });
  let heard: string[] = [];
  effect(() => {
    const keys = offers.value.map(keyOf);
    if (keys.some((key) => !heard.includes(key))) chime();
    heard = keys;
  });
}
