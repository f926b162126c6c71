// A finished table and its rematch have a chat each. Their players, who move over one by one, see both as one.
import { computed, effect, signal, untracked } from "@preact/signals";
import { lobby } from "../api/clients";
import { follow } from "../api/follow";
import { myId } from "../api/session";
import { visible } from "../device";
import { type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { load, save } from "../storage";
import { addMessages } from "./messages";
import { openTableId, relationsVersion, seatedAt } from "./view";

const key = "corazones.lastGame.v1";

/** The table of the player's last game, until it expires. It is stored, so that its chat survives a reload. */
export const lastGame = signal(load<string>(key) ?? "");

/** `replaces` says that the start was cancelled. The server then shows the new table to whoever watches the old. */
const rematch = signal<{ of: string; at: string; replaces?: boolean } | undefined>(undefined);

export const playedAt = ({ players, leaverIds }: Table): boolean =>
  players.some(({ userId }) => userId === myId.value) && !leaverIds.includes(myId.value);

function setLastGame(tableId: string): void {
  save(key, tableId);
  lastGame.value = tableId;
}

export function noteGameOver(table: Table): void {
  if (table.state !== TableState.FINISHED || !playedAt(table)) return;
  setLastGame(table.id);
  if (table.rematchTableId) rematch.value = { of: table.id, at: table.rematchTableId, replaces: table.startCancelled };
}

export function noteWatched(askedForId: string, { id }: Table): void {
  if (id !== askedForId) rematch.value = { of: askedForId, at: id, replaces: true };
}

/** The table that has taken this one's place after a cancelled start. */
export const successorOf = (tableId: string): string | undefined =>
  rematch.value?.replaces && rematch.value.of === tableId ? rematch.value.at : undefined;

/** The table before the rematch, whose chat the server soon stops sending. */
export const earlierTableId = (): string | undefined => rematch.value?.of;

export function forgetLastGame(tableId: string): void {
  if (lastGame.value === tableId) setLastGame("");
}

/** The tables whose chat is shown at this one. */
export function conversationAt(tableId: string): string[] {
  const both = rematch.value ? [rematch.value.of, rematch.value.at] : [];
  return both.includes(tableId) ? both : [tableId];
}

const rematchAhead = computed(() => {
  const { of, at = "", replaces } = rematch.value ?? {};
  return of === openTableId.value && !replaces && at !== seatedAt.value?.id ? at : "";
});

/** Lets somebody who is still looking at the result hear the rematch. Its stream takes the place of the game's. */
export function followRematchChat(): void {
  effect(() => {
    const tableId = rematchAhead.value;
    if (!tableId || !myId.value || !visible.value) return;
    // This rises with each snapshot of the main stream, which drops what this one has added.
    void relationsVersion.value;
    const stop = new AbortController();
    untracked(() =>
      follow(
        (options) => lobby.watchLobby({ tableId, withoutRoom: true }, options),
        ({ content }) => {
          if (content.case !== "snapshot" && content.case !== "update") return undefined;
          const said = content.value.chat.filter((message) => message.tableId === tableId);
          addMessages(said, { newAt: content.case === "update" ? [tableId] : [] });
          return undefined;
        },
        stop.signal,
        // A private rematch is closed to somebody who has declined it.
      ).catch(() => {}),
    );
    return () => stop.abort();
  });
}
