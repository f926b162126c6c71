// What has been said in the room and at tables, and which of it the player has yet to read.
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { batch, signal } from "@preact/signals";
import { myId } from "../api/session";
import type { ChatMessage, Person } from "../gen/corazones/lobby/v1/lobby_pb";

const kept = 300;

/** Oldest first. */
export const messages = signal<ChatMessage[]>([]);
export const unreadIds = signal<string[]>([]);

const timeOf = ({ sendTime }: ChatMessage) => (sendTime ? timestampMs(sendTime) : 0);

interface Arrival {
  /** They take the place of all that is known. */
  replace?: boolean;
  /** A table whose messages stay even so. */
  except?: string;
  /** The tables at which they are news. Elsewhere they are history, which comes with a table and counts as read. */
  newAt?: string[];
}

export function addMessages(arrived: ChatMessage[], { replace, except, newAt = [] }: Arrival = {}): void {
  if (arrived.length === 0 && !replace) return;
  const known = new Set(messages.value.map(({ id }) => id));
  const fresh = arrived.filter(
    ({ id, tableId, sender }) => !known.has(id) && newAt.includes(tableId) && sender?.userId !== myId.value,
  );
  const staying = messages.value.filter(({ tableId }) => !replace || tableId === except);
  const byId = new Map([...staying, ...arrived].map((message) => [message.id, message]));
  const all = [...byId.values()].filter(({ sender }) => sender?.name).sort((a, b) => timeOf(a) - timeOf(b));
  // A busy room must not push out what was said at the table.
  const latest = (atTable: boolean) => all.filter(({ tableId }) => !!tableId === atTable).slice(-kept);
  batch(() => {
    messages.value = [...latest(false), ...latest(true)];
    unreadIds.value = [...unreadIds.value, ...fresh.map(({ id }) => id)].slice(-kept);
  });
}

export const clearMessages = (): void => addMessages([], { replace: true });

export function dropMessagesOf(userIds: string[]): void {
  messages.value = messages.value.filter(({ sender }) => !userIds.includes(sender?.userId ?? ""));
}

export function renameSenders(renamed: Person[]): void {
  const byId = new Map(renamed.map((person) => [person.userId, person]));
  messages.value = messages.value.map((said) => ({
    ...said,
    sender: byId.get(said.sender?.userId ?? "") ?? said.sender,
  }));
}

export function markRead(read: ChatMessage[]): void {
  unreadIds.value = unreadIds.value.filter((unread) => !read.some(({ id }) => id === unread));
}
