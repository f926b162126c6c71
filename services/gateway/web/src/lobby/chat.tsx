import "./chat.css";
import { bytesToHex } from "@noble/hashes/utils";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { myId } from "../api/session";
import type { ChatMessage } from "../gen/corazones/lobby/v1/lobby_pb";
import { explain, t } from "../i18n";
import { Icon } from "../ui/icon";
import { Name } from "../ui/name";
import { chat, roomId } from "./view";

const saidAt = (tableId: string) => chat.value.filter((message) => message.tableId === tableId);

/** What others have said at a table since its chat was last in view. */
export function useUnread(tableId: string, inView: boolean): ChatMessage[] {
  const lastRead = useRef<string | undefined>(undefined);
  const others = saidAt(tableId).filter((message) => message.sender?.userId !== myId.value);
  if (inView) lastRead.current = others.at(-1)?.id;
  return others.slice(others.findIndex((message) => message.id === lastRead.current) + 1);
}

/** A table's chat, or without a table the room's. */
export function Chat({ tableId = "", code = "" }: { tableId?: string; code?: string }) {
  const messages = saidAt(tableId);
  const [text, setText] = useState("");
  const [error, setError] = useState<unknown>();
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });

  function send(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    setError(undefined);
    following.current = true;
    const requestId = bytesToHex(crypto.getRandomValues(new Uint8Array(12)));
    lobby
      .sendChat({ ...(tableId ? { tableId, code } : { roomId: roomId.value }), text, requestId })
      .catch((refusal) => {
        setError(refusal);
        setText((typed) => typed || text);
      });
  }

  return (
    <div class="chat">
      <div
        ref={log}
        role="log"
        aria-label={t().chat}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 40;
        }}
      >
        {messages.length === 0 && <p class="empty">{t().noChat}</p>}
        {messages.map(({ id, sender, text }) => (
          <p key={id}>
            <Name userId={sender?.userId} name={sender?.name ?? ""} /> <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      {error !== undefined && (
        <p class="error" role="alert">
          {explain(error)}
        </p>
      )}
      <form class="inline" onSubmit={send}>
        <input
          aria-label={t().message}
          placeholder={t().message}
          maxLength={500}
          autocomplete="off"
          enterkeyhint="send"
          dir="auto"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="square">
          <Icon name="arrow" label={t().send} />
        </button>
      </form>
    </div>
  );
}
