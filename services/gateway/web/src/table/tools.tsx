// The round buttons in the table's corners.
import { short, wide } from "../device";
import { Phase } from "../gen/corazones/table/v1/table_pb";
import { t } from "../i18n";
import { HelpAndSettings } from "../shell/header";
import { Button } from "../ui/button";
import { Icon } from "../ui/icon";
import { notify } from "../ui/notices";
import type { Feed } from "./feed";
import { mayLeave } from "./leave";
import { millisecondsOf, ownSeat, type TableState } from "./state";
import { wayBack } from "./way-back";

export type Panel = "scores" | "chat" | "trick" | "leave";

interface Props {
  onOpen(panel: Panel): void;
}

/** What a small screen has no room to keep in view. */
export function PanelTools({ started, unread, onOpen }: Props & { started: boolean; unread: number }) {
  return (
    <div class="tools talk cloth">
      {short.value && <HelpAndSettings class="tool" />}
      {!wide.value && started && (
        <button type="button" class="tool" onClick={() => onOpen("scores")}>
          <Icon name="sheet" label={t().scores} />
        </button>
      )}
      {!wide.value && (
        <button type="button" class="tool" onClick={() => onOpen("chat")}>
          <Icon name="chat" label={t().chat} />
          {unread > 0 && <span class="count">{unread}</span>}
        </button>
      )}
    </div>
  );
}

export function GameTools({ feed, state, onOpen }: Props & { feed: Feed; state: TableState }) {
  const own = ownSeat(state);
  const back = wayBack(state.occasion);
  const anyTrick = state.lastTrick ?? state.closingTrick;
  const pause = async () => (millisecondsOf(own?.pauseLeft) > 0 ? feed.setPaused(true) : notify(t().noPauseLeft));
  return (
    <>
      <button type="button" class="tool last" disabled={!anyTrick} onClick={() => onOpen("trick")}>
        <Icon name="undo" label={t().lastTrick} />
      </button>
      {own && state.pausable && state.phase !== Phase.READYING && !state.pause && (
        <Button class="tool pause" onClick={pause}>
          <Icon name="pause" label={t().pause} />
        </Button>
      )}
      {mayLeave(state) ? (
        <button type="button" class="tool leave" onClick={() => onOpen("leave")}>
          <Icon name="exit" label={t().leaveGame} />
        </button>
      ) : (
        <a class="button tool leave" href={back.href}>
          <Icon name="exit" label={back.text} />
        </a>
      )}
    </>
  );
}
