import "./latecomers.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { myId } from "../api/session";
import { Seat } from "../gen/corazones/game/v1/game_pb";
import { type Person, type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, list, t } from "../i18n";
import { isBot, nameOf } from "../table/seats";
import { Button } from "../ui/button";
import { admitsMe } from "./admission";
import { mention } from "./people";
import { seatedAt, tableById } from "./view";

/** Requests for a seat in a game in play, as the asker, the host or another player sees them. */
export function Latecomers({ tableId, code }: { tableId: string; code: string }) {
  const table = tableById(tableId);
  if (table?.state !== TableState.PLAYING) return null;
  if (seatedAt.value?.id !== tableId) return <OwnRequest table={table} code={code} />;

  const askers = table.seatRequests.flatMap(({ person, refused }) => (person && !refused ? person : []));
  const [first, ...others] = askers;
  if (!first) return null;
  if (table.hostId === myId.value) return <Decision key={first.userId} table={table} asker={first} others={others} />;
  const words = t().latecomers;
  return <Strip text={`${words.asking(list(askers.map(mention)), askers.length)} ${words.hostDecides}`} />;
}

function Strip({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="latecomers">
      <p role="status">{text}</p>
      {children && <div class="inline">{children}</div>}
    </div>
  );
}

function OwnRequest({ table, code }: { table: Table; code: string }) {
  const words = t().latecomers;
  const tableId = table.id;
  const request = table.seatRequests.find(({ person }) => person?.userId === myId.value);
  if (request?.refused) return <Strip text={words.refused} />;
  if (request) {
    return (
      <Strip text={table.takesLatecomers ? words.asked : words.noSeatLeft}>
        <Button key="withdraw" class="small" onClick={() => lobby.leaveTable({ tableId })}>
          {words.withdraw}
        </Button>
      </Strip>
    );
  }
  if (!table.takesLatecomers || !admitsMe(table) || table.leaverIds.includes(myId.value)) return null;
  return (
    <Strip text={words.couldPlay}>
      <Button key="ask" class="small primary" onClick={() => lobby.askForSeat({ tableId, code })}>
        {words.ask}
      </Button>
    </Strip>
  );
}

/** The host answers one asker at a time, which keeps this to two lines above a hand in play. */
function Decision({ table, asker, others }: { table: Table; asker: Person; others: Person[] }) {
  const words = t().latecomers;
  const [picked, pick] = useState(Seat.UNSPECIFIED);
  const leavers = table.players.filter(({ userId }) => table.leaverIds.includes(userId));
  const spare = table.takesLatecomers ? [...leavers, ...table.players.filter(isBot)] : [];
  const seat = (spare.find((player) => player.seat === picked) ?? spare[0])?.seat;
  const request = { tableId: table.id, userId: asker.userId };
  const rest = others.length > 0 ? ` ${words.alsoAsking(list(others.map(mention)))}` : "";
  return (
    <Strip text={words.asking(mention(asker), 1) + rest}>
      {seat && (
        <>
          <select aria-label={words.whichSeat} value={seat} onChange={(event) => pick(+event.currentTarget.value)}>
            {spare.map((player) => (
              <option key={player.seat} value={player.seat}>
                {(isBot(player) ? words.seatOfBot : words.seatOfLeaver)(isolate(nameOf(player)))}
              </option>
            ))}
          </select>
          <Button class="small primary" onClick={() => lobby.giveSeat({ ...request, seat })}>
            {words.give}
          </Button>
        </>
      )}
      <Button class="small" onClick={() => lobby.refuseSeat(request)}>
        {words.refuse}
      </Button>
    </Strip>
  );
}
