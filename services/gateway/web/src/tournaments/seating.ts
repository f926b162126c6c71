// An entrant plays each round without a click: they are taken to their table, and are ready there.
import { computed, effect, untracked } from "@preact/signals";
import { myId } from "../api/session";
import { visible } from "../device";
import { Action, Phase } from "../gen/corazones/table/v1/table_pb";
import { openTableId, seatedAt } from "../lobby/view";
import { go, link } from "../router";
import { load, save } from "../storage";
import { feed } from "../table/current";

// It is stored, so that neither a reload nor another tab takes back somebody who has walked away from the table.
const key = "corazones.roundShown.v1";

/** The table at which a round is starting while the tab is hidden. */
export const roundUnseen = computed(() => {
  const state = feed.value?.state.value;
  const starting = state?.occasion?.tournamentId && state.seat > 0 && state.phase === Phase.READYING;
  return starting && !visible.value ? feed.value?.tableId : undefined;
});

export function followRounds(): void {
  let arrivingAt = "";
  effect(() => {
    const table = seatedAt.value;
    if (!table?.occasion?.tournamentId) return;
    const seat = `${myId.peek()} ${table.id}`;
    if (load(key) === seat) return;
    save(key, seat);
    arrivingAt = table.id;
    if (openTableId.peek() !== table.id) untracked(() => go(link("table", table.id, table.code)));
  });
  effect(() => {
    const open = feed.value;
    const state = open?.state.value;
    if (!open || !state?.occasion?.tournamentId) return;
    // Somebody who arrives after the deal takes their cards back from the bot. Later absences are theirs to end.
    const wanted = state.phase === Phase.READYING || arrivingAt === open.tableId;
    if (arrivingAt === open.tableId) arrivingAt = "";
    // Only a new state sets this off, so that a Ready which is refused is not sent again and again.
    if (wanted && state.prompt?.action === Action.READY) untracked(() => open.answer());
  });
}
