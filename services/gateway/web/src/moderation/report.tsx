// How a player tells the moderators about somebody.
import "./report.css";
import { effect, signal } from "@preact/signals";
import { useId, useState } from "preact/hooks";
import { accounts } from "../api/clients";
import { myId } from "../api/session";
import { isolate, t } from "../i18n";
import { ownTable, reopenLobby } from "../lobby/view";
import { TableDialog } from "../table/dialog";
import { Check, Form } from "../ui/form";
import { Icon } from "../ui/icon";

interface Subject {
  userId: string;
  name: string;
  /** Where it happened, if that was at a table. */
  tableId?: string;
}

const subject = signal<Subject | undefined>(undefined);

function close(): void {
  subject.value = undefined;
}

effect(() => {
  void myId.value;
  close();
});

/** A small flag, or with `spelled` a button with a word. There is none for a bot, a deleted account or oneself. */
export function ReportButton({ userId, name, tableId, spelled }: Partial<Subject> & { spelled?: boolean }) {
  if (!userId || !name || !myId.value || userId === myId.value) return null;
  const open = () => {
    subject.value = { userId, name, tableId: tableId ?? tableSharedWith(userId) };
  };
  const { report } = t().reporting;
  return (
    <button
      type="button"
      class={spelled ? "small" : "flag"}
      aria-label={`${report}: ${name}`}
      title={report}
      onClick={open}
    >
      {spelled ? report : <Icon name="flag" />}
    </button>
  );
}

const tableSharedWith = (userId: string) =>
  ownTable.value?.players.some((player) => player.userId === userId) ? ownTable.value.id : undefined;

export function ReportDialog() {
  if (!subject.value) return null;
  return (
    <TableDialog title={t().reporting.title(isolate(subject.value.name))} onClose={close}>
      <Complaint {...subject.value} />
    </TableDialog>
  );
}

function Complaint({ userId, name, tableId }: Subject) {
  const id = useId();
  // Said here and not in a notice, which the chat's dialog would cover.
  const [sent, setSent] = useState<{ blocked: boolean }>();
  const words = t().reporting;
  async function send(field: (name: string) => string) {
    await accounts.reportUser({ userId, tableId, text: field("text") });
    const blocked = !!field("block");
    if (blocked) {
      await accounts.blockUser({ userId });
      reopenLobby();
    }
    setSent({ blocked });
  }
  if (sent) {
    return (
      <>
        <p class="note" role="alert">
          {words.sent} {sent.blocked && words.blocked(isolate(name))}
        </p>
        <button type="button" ref={takeFocus} onClick={close}>
          {t().close}
        </button>
      </>
    );
  }
  return (
    <Form submit={words.send} onSubmit={send}>
      <div class="field">
        <label for={id}>{words.what}</label>
        <textarea
          id={id}
          name="text"
          rows={3}
          maxLength={1000}
          dir="auto"
          required
          autofocus
          aria-describedby={`${id}-help`}
        />
        <small id={`${id}-help`}>{words.attached}</small>
      </div>
      <Check name="block" label={words.blockToo} />
    </Form>
  );
}

const takeFocus = (button: HTMLElement | null): void => button?.focus();
