// The lobby's stream, kept as signals. It is open only while the tab is in view.
import type { CallOptions } from "@connectrpc/connect";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { lobby } from "../api/clients";
import { follow } from "../api/follow";
import { reasonOf } from "../api/refusal";
import { myId } from "../api/session";
import { visible } from "../device";
import {
  type ChatMessage,
  type Friend,
  type Invitation,
  type PeopleList,
  type Table,
  type TableList,
  TableState,
  type View,
} from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { go, link, route } from "../router";
import { notify, report } from "../ui/notices";

const chatKept = 300;

export const roomTables = signal<TableList | undefined>(undefined);
export const people = signal<PeopleList | undefined>(undefined);
export const chat = signal<ChatMessage[]>([]);
export const invitations = signal<Invitation[]>([]);
export const friends = signal<Friend[]>([]);
/** The stream is up and has sent the friends, so an empty list means that there are none. */
export const friendsKnown = signal(false);
export const ownTable = signal<Table | undefined>(undefined);
const watchedTable = signal<Table | undefined>(undefined);

/** Rises whenever friends, requests or blocks may have changed. */
export const relationsVersion = signal(0);

/** The table at which the player has a seat now. */
export const seatedAt = computed(() => {
  const table = ownTable.value;
  return table?.state === TableState.WAITING || table?.state === TableState.PLAYING ? table : undefined;
});

export const tableById = (id: string): Table | undefined =>
  [ownTable.value, watchedTable.value].find((table) => table?.id === id);

/** Empty for the default room. */
export const roomId = computed(() => (route.value.page === "room" ? route.value.id : ""));
const tableId = computed(() => (route.value.page === "table" ? route.value.id : ""));
const reopenings = signal(0);

/** Starts over from a snapshot, as after blocking somebody whose words are still in view. */
export function reopenLobby(): void {
  reopenings.value++;
}

let leaving = "";

/** The stream may show the seat gone before the call returns, and that is then no news to the player. */
export async function giveUpSeat(tableId: string): Promise<void> {
  leaving = tableId;
  try {
    await lobby.leaveTable({ tableId });
    if (ownTable.value?.id === tableId) ownTable.value = undefined;
  } finally {
    leaving = "";
  }
}

export function followLobby(): void {
  effect(() => {
    void myId.value;
    ownTable.value = undefined;
    chat.value = [];
    invitations.value = [];
    friends.value = [];
    friendsKnown.value = false;
  });
  effect(() => {
    void roomId.value;
    roomTables.value = undefined;
    people.value = undefined;
  });
  effect(() => {
    if (!myId.value || !visible.value) return;
    void reopenings.value;
    const request = { roomId: roomId.value, tableId: tableId.value, code: tableId.value && route.peek().code };
    const stop = new AbortController();
    untracked(() => watch(request, stop.signal));
    return () => stop.abort();
  });
}

function watch(request: { roomId: string; tableId?: string; code?: string }, stop: AbortSignal): void {
  async function* open(options: CallOptions) {
    try {
      yield* lobby.watchLobby(request, options);
    } finally {
      // A stream that we closed to open another is no outage.
      if (!stop.aborted) friendsKnown.value = false;
    }
  }
  follow(
    open,
    ({ content }) => {
      if (content.case === "snapshot") batch(() => start(content.value));
      if (content.case === "update") batch(() => merge(content.value));
      return undefined;
    },
    stop,
  ).catch((error) => {
    // The table's page says so itself, and invitations should still arrive.
    if (request.tableId && reasonOf(error) === "NO_SUCH_TABLE") return watch({ roomId: request.roomId }, stop);
    report(error);
    if (request.roomId) go(link(), { replace: true });
  });
}

function start(view: View): void {
  chat.value = [];
  watchedTable.value = undefined;
  friendsKnown.value = false;
  relationsVersion.value++;
  merge(view);
}

function merge(view: View): void {
  if (view.tables) roomTables.value = view.tables;
  if (view.people) people.value = view.people;
  if (view.watchedTable) watchedTable.value = view.watchedTable;
  if (view.invitations) invitations.value = view.invitations.invitations;
  if (view.friends) {
    friends.value = view.friends.friends;
    friendsKnown.value = true;
  }
  if (view.relationsChanged) relationsVersion.value++;
  if (view.chat.length > 0) {
    const byId = new Map([...chat.value, ...view.chat].map((message) => [message.id, message]));
    // A busy room must not push out what was said at the table.
    const latest = (atTable: boolean) =>
      [...byId.values()].filter((said) => !!said.tableId === atTable).slice(-chatKept);
    chat.value = [...latest(false), ...latest(true)];
  }
  if (view.ownTable) {
    const [before, now] = [ownTable.value, view.ownTable.table];
    ownTable.value = now;
    if (before?.state === TableState.WAITING && !now && tableId.value === before.id && leaving !== before.id) {
      notify(t().seatLost);
      go(link());
    }
    // A game does not wait long for its players, wherever they have wandered.
    const started = before?.state === TableState.WAITING && now?.state === TableState.PLAYING;
    if (started && tableId.value !== now.id) go(link("table", now.id));
  }
}
