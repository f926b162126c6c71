import "./chat.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { myName } from "../api/session";
import type { ChatMessage } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { ReportButton } from "../moderation/report";
import { Name } from "../ui/name";
import { ChatBox } from "./chat-box";
import { markRead, messages, unreadIds } from "./messages";
import { discard, outbox, postAgain, type Unsent } from "./outbox";
import { conversationAt } from "./rematch";
import { roomId } from "./view";

const saidAt = (tableId: string) => messages.value.filter((said) => conversationAt(tableId).includes(said.tableId));

/** What others have said at a table while its chat was out of view. What came before this page loaded is not counted. */
export function useUnread(tableId: string, inView: boolean): ChatMessage[] {
  const unread = saidAt(tableId).filter(({ id }) => unreadIds.value.includes(id));
  useLayoutEffect(() => {
    if (inView && unread.length > 0) markRead(unread);
  });
  return inView ? [] : unread;
}

/** A table's chat, or without a table the room's. */
export function Chat({ tableId = "", code = "" }: { tableId?: string; code?: string }) {
  const said = saidAt(tableId);
  const unsent = outbox.value.filter(({ place }) =>
    tableId ? conversationAt(tableId).includes(place.tableId ?? "") : place.roomId === roomId.value,
  );
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  function showLatest() {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }
  useLayoutEffect(showLatest);
  // It has no size until its dialog opens, and shrinks for the scores or a note in place of the box.
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(showLatest);
    if (log.current) resizes.observe(log.current);
    return () => resizes.disconnect();
  }, []);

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
        {said.length + unsent.length === 0 && <p class="empty">{t().noChat}</p>}
        {said.map((message) => (
          <Said key={message.id} message={message} />
        ))}
        {unsent.map((message) => (
          <UnsentMessage key={message.requestId} message={message} />
        ))}
      </div>
      <ChatBox
        tableId={tableId}
        code={code}
        onSend={() => {
          following.current = true;
        }}
      />
    </div>
  );
}

function Said({ message: { sender, text, tableId, bySpectator } }: { message: ChatMessage }) {
  return (
    <div class="said">
      <p>
        <Name userId={sender?.userId} name={sender?.name ?? ""} program={sender?.program} />{" "}
        {bySpectator && <span class="spectator">{t().spectators.mark} </span>}
        <bdi>{text}</bdi>
      </p>
      <ReportButton userId={sender?.userId} name={sender?.name} tableId={tableId} />
    </div>
  );
}

function UnsentMessage({ message }: { message: Unsent }) {
  return (
    <div class="unsent">
      <p>
        <Name name={myName.value} /> <bdi>{message.text}</bdi> {!message.refusal && <small>{t().chatSending}</small>}
      </p>
      {message.refusal && (
        <div class="actions error">
          <span>{t().chatNotSent(message.refusal)}</span>
          <button type="button" class="small" onClick={() => postAgain(message)}>
            {t().tryAgain}
          </button>
          <button type="button" class="small" onClick={() => discard(message)}>
            {t().discardChat}
          </button>
        </div>
      )}
    </div>
  );
}
