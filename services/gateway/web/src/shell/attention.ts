import { computed, effect } from "@preact/signals";
import { serverName } from "../api/server";
import { visible } from "../device";
import { t } from "../i18n";
import { headline, keyOf, offers } from "../lobby/invitations";
import { seenLast } from "../lobby/last-tab";
import { feed } from "../table/current";
import { chime } from "../table/sound";
import { roundUnseen } from "../tournaments/seating";
import { type Call, notifyOf } from "./notifications";

const openTurn = computed(() => feed.value?.prompt?.turn);

/** An invitation shows in a tab that is in view too, where a dialog may be covering it. */
const call = computed(() => {
  if (roundUnseen.value) return t().roundStarts;
  if (openTurn.value !== undefined && !visible.value) return t().yourTurn;
  return offers.value[0] && headline(offers.value[0]);
});

/** Of the hidden tabs, only the one seen last still hears what becomes of an invitation. */
const awaitingAnswer = computed((): Call[] => [
  ...(openTurn.value === undefined || roundUnseen.value
    ? []
    : [{ tag: `${feed.value?.tableId} ${openTurn.value}`, title: t().yourTurn }]),
  ...(roundUnseen.value ? [{ tag: roundUnseen.value, title: t().roundStarts }] : []),
  ...(seenLast.value ? offers.value.map((offer) => ({ tag: keyOf(offer), title: headline(offer) })) : []),
]);

/** Calls the player to their turn, a round or an invitation: by the tab's title and icon, and if they wish by sound and notifications. */
export function callAttention(): void {
  notifyOf(awaitingAnswer);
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
