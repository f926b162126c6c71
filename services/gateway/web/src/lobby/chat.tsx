import "./chat.css";
import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { AccountOffer } from "../account/guest";
import { amGuest, myId, myName } from "../api/session";
import type { ChatMessage } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { Icon } from "../ui/icon";
import { Name } from "../ui/name";
import { notify } from "../ui/notices";
import { isPlayerAt } from "./admission";
import { markRead, messages, unreadIds } from "./messages";
import { discard, outbox, post, postAgain, type Unsent } from "./outbox";
import { conversationAt, successorOf } from "./rematch";
import { roomId } from "./view";

// What is being typed outlives its box, which goes when a dialog closes or the players move to a rematch.
const drafts = { room: signal(""), table: signal("") };
effect(() => {
  void myId.value;
  for (const draft of Object.values(drafts)) draft.value = "";
});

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
  const draft = tableId ? drafts.table : drafts.room;
  const onlyReads = amGuest.value && !isPlayerAt(tableId);
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });

  function send(event: Event) {
    event.preventDefault();
    if (!draft.value.trim()) return;
    following.current = true;
    const place = tableId ? { tableId: successorOf(tableId) ?? tableId, code } : { roomId: roomId.value };
    if (post(place, draft.value)) draft.value = "";
    else notify(t().tooManyUnsent, true);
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
        {said.length + unsent.length === 0 && <p class="empty">{t().noChat}</p>}
        {said.map(({ id, sender, text }) => (
          <p key={id}>
            <Name userId={sender?.userId} name={sender?.name ?? ""} program={sender?.program} /> <bdi>{text}</bdi>
          </p>
        ))}
        {unsent.map((message) => (
          <UnsentMessage key={message.requestId} message={message} />
        ))}
      </div>
      {onlyReads ? (
        <AccountOffer text={t().guest.roomChat} />
      ) : (
        <form class="inline" onSubmit={send}>
          <input
            aria-label={t().message}
            placeholder={t().message}
            maxLength={500}
            autocomplete="off"
            enterkeyhint="send"
            dir="auto"
            value={draft.value}
            onInput={(event) => {
              draft.value = event.currentTarget.value;
            }}
          />
          <button type="submit" class="square">
            <Icon name="arrow" label={t().send} />
          </button>
        </form>
      )}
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
