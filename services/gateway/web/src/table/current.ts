// Which table this tab follows. HTTP/1.1 gives a browser six connections to a host, so it is never more than one.
import { computed, effect, signal, untracked } from "@preact/signals";
import { myId } from "../api/session";
import { visible } from "../device";
import { TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { seatedAt } from "../lobby/view";
import { route } from "../router";
import { Feed } from "./feed";
import { narrate } from "./narrate";
import { tellNews } from "./news";
import { soundOf } from "./sound";
import { witnessOf } from "./witness";

export const feed = signal<Feed | undefined>(undefined);

const wanted = computed(() => {
  if (!myId.value) return "";
  const { page, id } = route.value;
  const own = seatedAt.value;
  if (page === "table") return visible.value || own?.id === id || witnessOf(id)?.seat ? id : "";
  // From other pages, a hidden tab follows only a table that is waiting: that keeps its seat.
  return own && (visible.value || own.state === TableState.WAITING) ? own.id : "";
});

const restarts = signal(0);

/** Opens the stream afresh after the server has refused it. */
export function restartFeed(): void {
  restarts.value++;
}

export function followTables(): void {
  effect(() => {
    const tableId = wanted.value;
    void restarts.value;
    const opened = untracked(() =>
      tableId
        ? new Feed(tableId, route.value.page === "table" ? route.value.code : "", (event, state, before) => {
            narrate(event, state, before);
            tellNews(event, state, before);
            soundOf(event);
          })
        : undefined,
    );
    feed.value = opened;
    return () => opened?.close();
  });
}
