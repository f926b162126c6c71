import type { ComponentChildren } from "preact";
import { Action, Phase } from "../gen/corazones/table/v1/table_pb";
import { t } from "../i18n";
import { go, link, route } from "../router";
import { Countdown } from "../ui/countdown";
import { Dialog } from "../ui/dialog";
import { feed } from "./current";
import { instruction } from "./instruction";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A dialog that may cover a game in play, and so shows the player's turn and clock itself. */
export function TableDialog({ title, onClose, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose} banner={<TurnReminder onClose={onClose} />}>
      {children}
    </Dialog>
  );
}

function TurnReminder({ onClose }: Pick<Props, "onClose">) {
  const { tableId, prompt } = feed.value ?? {};
  const state = feed.value?.state.value;
  if (!state || !prompt || state.untimed) return <div role="status" />;
  const away = prompt.action === Action.READY && state.phase !== Phase.READYING;
  const until = away ? state.abandonAt : state.deadline;
  function toTable() {
    onClose();
    if (route.value.page !== "table") go(link("table", tableId));
  }
  return (
    <div role="status">
      <div class="turn-reminder">
        <button type="button" class="gold" onClick={toTable}>
          {away ? instruction(state, prompt) : t().yourTurn}
        </button>
        {until && <Countdown until={until} />}
      </div>
    </div>
  );
}
