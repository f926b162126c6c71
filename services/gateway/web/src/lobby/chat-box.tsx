import { effect, signal } from "@preact/signals";
import { AccountOffer } from "../account/guest";
import { amGuest, myId } from "../api/session";
import { TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { dateOf, t } from "../i18n";
import { muteEnd } from "../moderation/standing";
import { Icon } from "../ui/icon";
import { notify } from "../ui/notices";
import { post } from "./outbox";
import { playedAt, successorOf } from "./rematch";
import { roomId, tableById } from "./view";

// What is being typed outlives its box, which goes when a dialog closes or the players move to a rematch.
const drafts = { room: signal(""), table: signal("") };
effect(() => {
  void myId.value;
  for (const draft of Object.values(drafts)) draft.value = "";
});

/** Where the player writes, or why they cannot. */
export function ChatBox({ tableId, code, onSend }: { tableId: string; code: string; onSend(): void }) {
  const draft = tableId ? drafts.table : drafts.room;
  const writtenAt = successorOf(tableId) ?? tableId;
  const table = tableById(writtenAt);
  const watching = !!table && !playedAt(table);

  function send(event: Event) {
    event.preventDefault();
    if (!draft.value.trim()) return;
    onSend();
    if (post(tableId ? { tableId: writtenAt, code } : { roomId: roomId.value }, draft.value)) draft.value = "";
    else notify(t().tooManyUnsent, true);
  }

  if (muteEnd.value) {
    return (
      <p class="instead" role="status">
        {t().mutedUntil(dateOf(muteEnd.value))}
      </p>
    );
  }
  if (amGuest.value && (!tableId || watching)) return <AccountOffer text={t().guest.roomChat} />;
  return (
    <>
      {watching && table.quietSpectators && table.state !== TableState.FINISHED && (
        <small>{t().spectators.heardLater}</small>
      )}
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
    </>
  );
}
