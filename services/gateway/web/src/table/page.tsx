import "./page.css";
import { useEffect, useState } from "preact/hooks";
import { short, wide } from "../device";
import { TableState as Stage } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { Coach, Debrief, isCoached } from "../lesson/parts";
import { Chat, useUnread } from "../lobby/chat";
import { Latecomers } from "../lobby/latecomers";
import { mention } from "../lobby/people";
import { Terms } from "../lobby/terms";
import { tableById } from "../lobby/view";
import { Waiting } from "../lobby/waiting";
import { RoundBanner, RoundResult } from "../tournaments/parts";
import { Spinner } from "../ui/load";
import { notify } from "../ui/notices";
import { arrivalsOf } from "./arrivals";
import { Bulletins } from "./bulletins";
import { feed as current } from "./current";
import { TableDialog } from "./dialog";
import { Felt } from "./felt";
import { Gone } from "./gone";
import { LeaveDialog, mayLeave } from "./leave";
import { Result } from "./result";
import { ScoreSheet } from "./scores";
import { nameAt } from "./seats";
import { GameTools, type Panel, PanelTools } from "./tools";
import { Trick } from "./trick";

/** A table from its first seat to its result, with the scores and the chat beside it or a tap away. */
export function TablePage({ id, code }: { id: string; code: string }) {
  const [open, setOpen] = useState<Panel>();
  const close = () => setOpen(undefined);
  const unread = useUnread(id, wide.value || open === "chat");
  const feed = current.value?.tableId === id ? current.value : undefined;
  const state = feed?.state.value;
  const table = tableById(id);
  const lastTrick = state?.lastTrick ?? state?.closingTrick;

  // With the chat out of sight, what the players say passes by as a notice. Spectators only add to the count.
  const remark = unread.filter(({ sender }) => table?.players.some(({ userId }) => userId === sender?.userId)).at(-1);
  useEffect(() => {
    if (remark) notify(`${mention(remark.sender)}: ${isolate(remark.text)}`);
  }, [remark?.id]);

  // A snapshot may bring no last trick to look at, and a game that is over cannot be left.
  const outdated = (open === "trick" && !lastTrick) || (open === "leave" && !(state && mayLeave(state)));
  useEffect(() => {
    if (outdated) close();
  }, [outdated]);

  if (feed?.refusal.value) return <Gone tableId={id} refusal={feed.refusal.value} />;

  const Outcome = state?.occasion?.tournamentId ? RoundResult : Result;
  const chat = <Chat tableId={id} code={code} />;
  const scores = state && (
    <>
      <ScoreSheet players={state.players} sheet={state.sheet} substitutions={arrivalsOf(state)} />
      <Terms {...state} seconds={state.turnMs / 1000} />
    </>
  );
  const tools = (!wide.value || short.value) && (
    <PanelTools started={!!state} unread={unread.length} onOpen={setOpen} />
  );

  return (
    <div class="table-page">
      {feed && state && !state.result ? (
        <div class="in-play">
          {state.occasion?.tournamentId && <RoundBanner state={state} />}
          {isCoached(id, state) && <Coach feed={feed} state={state} />}
          <Bulletins state={state} />
          <Latecomers tableId={id} code={code} />
          <Felt feed={feed} state={state}>
            <h1 class="sr-only">{t().table}</h1>
            {tools}
            <GameTools feed={feed} state={state} onOpen={setOpen} />
          </Felt>
        </div>
      ) : (
        <div class="interval baize">
          {state?.result && isCoached(id, state) && <Debrief state={state} />}
          {state?.result ? (
            <Outcome tableId={id} state={state} result={state.result} />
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
      {open === "leave" && state && !outdated && <LeaveDialog tableId={id} state={state} onClose={close} />}
      {open && open !== "leave" && (
        <TableDialog title={{ scores: t().scores, chat: t().chat, trick: t().lastTrick }[open]} onClose={close}>
          {open === "scores" && scores}
          {open === "chat" && chat}
          {open === "trick" && state && lastTrick && (
            <>
              <div class="mat baize">
                <Trick {...lastTrick} players={state.players} viewer={state.seat} />
              </div>
              <p>{t().takesTrick(nameAt(state.players, lastTrick.taker), lastTrick.points)}</p>
            </>
          )}
        </TableDialog>
      )}
    </div>
  );
}
