// Keeps the lobby's stream open, and puts what it brings into the signals of view.ts.
import type { CallOptions } from "@connectrpc/connect";
import { batch, computed, effect, untracked } from "@preact/signals";
import { lobby } from "../api/clients";
import { follow } from "../api/follow";
import { reasonOf } from "../api/refusal";
import { amGuest, myId } from "../api/session";
import { visible } from "../device";
import { TableState, type View } from "../gen/corazones/lobby/v1/lobby_pb";
import { muteEnd } from "../moderation/standing";
import { go, link, route } from "../router";
import { feed } from "../table/current";
import { report } from "../ui/notices";
import { seenLast } from "./last-tab";
import { addMessages, clearMessages, dropMessagesOf, renameSenders } from "./messages";
import { askedAt, keepCodeInAddress, tellOfOwnTable, tellOfWatchedTable } from "./news";
import { followOutbox } from "./outbox";
import { earlierTableId, followRematchChat, forgetLastGame, lastGame, noteGameOver, noteWatched } from "./rematch";
import {
  friends,
  friendsKnown,
  invitations,
  openTableId,
  ownClubId,
  ownTable,
  pastHolds,
  people,
  relationsVersion,
  reopenings,
  roomId,
  roomTables,
  seatedAt,
  setAsideTable,
  tiedTo,
  watchedTable,
} from "./view";

/** The player's own table comes anyway, which leaves room to hear those who are still at their last one. */
const tableToWatch = computed(() => {
  const open = openTableId.value;
  if (!open) return askedAt.value?.id ?? "";
  return (open === seatedAt.value?.id && lastGame.value) || open;
});

/** A table's page shows nothing of the room. */
const atTable = computed(() => openTableId.value !== "");

/**
 * One hidden tab listens for invitations: without a socket, more would use up the browser's six connections to a host.
 * It need not during a game, when none can be accepted.
 */
const listensWhileHidden = computed(() => {
  const inGame = tiedTo.value?.state === TableState.PLAYING && feed.value && !feed.value.state.value?.result;
  return seenLast.value && !inGame;
});

/** The tables whose earlier chat has arrived already. */
let shown: { own?: string; watched?: string } = {};

/** The tab has been hidden or cut off since the last news. Changing one stream for another does not count. */
let wasAway = false;

export function followLobby(): void {
  effect(() => {
    void visible.value;
    wasAway = true;
  });
  effect(() => {
    void myId.value;
    shown = {};
    ownTable.value = undefined;
    setAsideTable.value = undefined;
    askedAt.value = undefined;
    invitations.value = [];
    friends.value = [];
    friendsKnown.value = false;
  });
  effect(() => {
    void [myId.value, reopenings.value];
    untracked(clearMessages);
  });
  effect(() => {
    void [roomId.value, atTable.value];
    roomTables.value = undefined;
    people.value = undefined;
  });
  effect(() => {
    // Coming into view reopens the stream too, since a phone may have frozen it.
    if (!myId.value || !(visible.value || listensWhileHidden.value)) return;
    // A stream knows its user as they were when it opened, and a guest may have registered since.
    void [reopenings.value, amGuest.value];
    const tableId = tableToWatch.value;
    const code = [route.peek(), askedAt.peek()].find((place) => tableId && place?.id === tableId)?.code;
    const request = { roomId: roomId.value, tableId, code, withoutRoom: atTable.value };
    const stop = new AbortController();
    untracked(() => watch(request, stop.signal));
    return () => stop.abort();
  });
  effect(keepCodeInAddress);
  followRematchChat();
  followOutbox();
}

interface Watch {
  roomId: string;
  withoutRoom: boolean;
  tableId?: string;
  code?: string;
}

function watch(request: Watch, stop: AbortSignal): void {
  async function* open(options: CallOptions) {
    try {
      yield* lobby.watchLobby(request, options);
    } finally {
      // A stream that we closed to open another is no outage.
      if (!stop.aborted) {
        friendsKnown.value = false;
        wasAway = true;
      }
    }
  }
  follow(
    open,
    ({ content }) => {
      if (content.case === "snapshot" || content.case === "update") {
        batch(() => merge(content.value, content.case === "snapshot", request));
        wasAway = false;
      }
      return undefined;
    },
    stop,
  ).catch((error) => {
    if (request.tableId && reasonOf(error) === "NO_SUCH_TABLE") {
      forgetLastGame(request.tableId);
      // The table's page says so itself, and invitations should still arrive.
      return watch({ roomId: request.roomId, withoutRoom: request.withoutRoom }, stop);
    }
    if (request.roomId && request.roomId === ownClubId.value) {
      // The club's page finds out why, and says so.
      ownClubId.value = "";
      return;
    }
    report(error);
    if (request.roomId) go(link(), { replace: true });
  });
}

function merge(view: View, isSnapshot: boolean, { tableId = "", code = "" }): void {
  // These two are about the messages that came earlier.
  if (view.bannedUserIds.length > 0) dropMessagesOf(view.bannedUserIds);
  if (view.renamedPeople.length > 0) renameSenders(view.renamedPeople);
  addMessages(view.chat, { replace: isSnapshot, except: earlierTableId(), newAt: Object.values(shown) });
  if (isSnapshot) {
    shown = {};
    watchedTable.value = undefined;
    setAsideTable.value = undefined;
    friendsKnown.value = false;
  }
  if (isSnapshot || view.relationsChanged) relationsVersion.value++;
  if (isSnapshot || view.muteEndTime) muteEnd.value = view.muteEndTime;
  if (view.tables) roomTables.value = view.tables;
  if (view.people) people.value = view.people;
  if (view.invitations) invitations.value = view.invitations.invitations;
  if (view.setAsideTable) setAsideTable.value = view.setAsideTable.table;
  if (view.friends) {
    friends.value = view.friends.friends;
    friendsKnown.value = true;
  }
  if (view.ownTable) {
    const [before, now] = [ownTable.value, view.ownTable.table];
    ownTable.value = now;
    shown.own = now?.id;
    tellOfOwnTable(before, now, wasAway);
  }
  if (view.watchedTable) {
    watchedTable.value = view.watchedTable;
    shown.watched = view.watchedTable.id;
    noteWatched(tableId, view.watchedTable);
    tellOfWatchedTable(view.watchedTable, code);
  }
  for (const table of [view.watchedTable, view.ownTable?.table]) if (table) noteGameOver(table);
  if (view.deletedUserIds.length > 0) dropDeleted(view.deletedUserIds);
}

/** Lists are renewed on the server's schedule, and a deleted name should not wait for that. */
function dropDeleted(userIds: string[]): void {
  const stays = (person?: { userId: string }) => !userIds.includes(person?.userId ?? "");
  dropMessagesOf(userIds);
  friends.value = friends.value.filter(stays);
  invitations.value = invitations.value.filter(({ sender }) => stays(sender));
  pastHolds.value = pastHolds.value.filter(({ person }) => stays(person));
  if (people.value) people.value = { ...people.value, people: people.value.people.filter(stays) };
}
