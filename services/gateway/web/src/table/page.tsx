import "./page.css";
import { useEffect, useState } from "preact/hooks";
import { reasonOf } from "../api/refusal";
import { wide } from "../device";
import { TableState as Stage } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { leave } from "../lobby/actions";
import { Chat, useUnread } from "../lobby/chat";
import { Terms } from "../lobby/terms";
import { tableById } from "../lobby/view";
import { Waiting } from "../lobby/waiting";
import { link } from "../router";
import { ask, Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { Failure, Spinner } from "../ui/load";
import { notify, report } from "../ui/notices";
import { feed as current, restartFeed } from "./current";
import { Felt } from "./felt";
import { Result } from "./result";
import { ScoreSheet } from "./scores";
import { nameAt } from "./seats";
import { Trick } from "./trick";
import { witnessOf } from "./witness";

/** A table from its first seat to its result, with the scores and the chat beside it or a tap away. */
export function TablePage({ id, code }: { id: string; code: string }) {
  const [open, setOpen] = useState<"scores" | "chat" | "trick">();
  const close = () => setOpen(undefined);
  const unread = useUnread(id, wide.value || open === "chat");
  const feed = current.value?.tableId === id ? current.value : undefined;
  const state = feed?.state.value;
  const table = tableById(id);

  // With the chat out of sight, what the players say passes by as a notice. Spectators only add to the count.
  const remark = unread.filter(({ sender }) => table?.players.some(({ userId }) => userId === sender?.userId)).at(-1);
  useEffect(() => {
    if (remark) notify(`${isolate(remark.sender?.name ?? "")}: ${isolate(remark.text)}`);
  }, [remark?.id]);

  // A new deal leaves no last trick to look at.
  const trickGone = open === "trick" && !state?.lastTrick;
  useEffect(() => {
    if (trickGone) close();
  }, [trickGone]);

  if (feed?.refusal.value) {
    const gone = reasonOf(feed.refusal.value) === "NO_SUCH_TABLE";
    return (
      <Failure error={feed.refusal.value} retry={gone ? undefined : restartFeed}>
        {gone && witnessOf(id) && (
          <a class="button primary" href={link("game", id)}>
            {t().replay}
          </a>
        )}
        <a class="button" href={link()}>
          {t().toLobby}
        </a>
      </Failure>
    );
  }

  async function leaveGame() {
    if (await ask(t().leaveGame, t().leavingIsFinal, t().leaveGame)) await leave(id);
  }

  const chat = <Chat tableId={id} code={code} />;
  const scores = state && (
    <>
      <ScoreSheet players={state.players} sheet={state.sheet} />
      <Terms rules={state.rules} seconds={state.turnMs / 1000} rated={state.rated} />
    </>
  );
  const tools = !wide.value && (
    <div class="tools talk cloth">
      {state && (
        <button type="button" class="tool" onClick={() => setOpen("scores")}>
          <Icon name="sheet" label={t().scores} />
        </button>
      )}
      <button type="button" class="tool" onClick={() => setOpen("chat")}>
        <Icon name="chat" label={t().chat} />
        {unread.length > 0 && <span class="count">{unread.length}</span>}
      </button>
    </div>
  );

  return (
    <div class="table-page">
      {feed && state && !state.result ? (
        <Felt feed={feed} state={state}>
          <h1 class="sr-only">{t().table}</h1>
          <button type="button" class="tool last" disabled={!state.lastTrick} onClick={() => setOpen("trick")}>
            <Icon name="undo" label={t().lastTrick} />
          </button>
          {tools}
          {state.seat > 0 && (
            <button type="button" class="tool leave" onClick={() => leaveGame().catch(report)}>
              <Icon name="exit" label={t().leaveGame} />
            </button>
          )}
        </Felt>
      ) : (
        <div class="interval baize">
          {state?.result ? (
            <Result tableId={id} state={state} result={state.result} />
          ) : table?.state === Stage.WAITING ? (
            <Waiting table={table} code={code} />
          ) : (
            <Spinner />
          )}
          {tools}
        </div>
      )}
      {wide.value && (
        <aside>
          {scores && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a long sheet scrolls, also by keyboard
            <section class="panel scores" aria-label={t().scores} tabIndex={0}>
              <h2>{t().scores}</h2>
              {scores}
            </section>
          )}
          <section class="panel grows">
            <h2>{t().chat}</h2>
            {chat}
          </section>
        </aside>
      )}
      {open && (
        <Dialog title={{ scores: t().scores, chat: t().chat, trick: t().lastTrick }[open]} onClose={close}>
          {open === "scores" && scores}
          {open === "chat" && chat}
          {open === "trick" && state?.lastTrick && (
            <>
              <div class="mat baize">
                <Trick {...state.lastTrick} players={state.players} viewer={state.seat} />
              </div>
              <p>{t().takesTrick(nameAt(state.players, state.lastTrick.taker), state.lastTrick.points)}</p>
            </>
          )}
          {feed?.prompt && (
            <button type="button" class="gold" onClick={close}>
              {t().yourTurn}
            </button>
          )}
        </Dialog>
      )}
    </div>
  );
}
