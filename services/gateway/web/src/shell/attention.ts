import { computed, effect } from "@preact/signals";
import { visible } from "../device";
import { t } from "../i18n";
import { feed } from "../table/current";
import { chime } from "../table/sound";

const openTurn = computed(() => feed.value?.prompt?.turn);

/** Calls the player back to their turn: by the tab's title and icon, and by a chime if sound is on. */
export function callAttention(): void {
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  const calling = computed(() => openTurn.value !== undefined && !visible.value);
  effect(() => {
    document.title = calling.value ? `♥ ${t().yourTurn} · Corazones` : "Corazones";
    icon?.setAttribute("href", calling.value ? "icon-turn.svg" : "icon.svg");
  });
  effect(() => {
    if (openTurn.value !== undefined) chime();
  });
}
