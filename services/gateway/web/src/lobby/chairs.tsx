import { lobby } from "../api/clients";
import { myId } from "../api/session";
import type { Player, Seat } from "../gen/corazones/game/v1/game_pb";
import { HoldState, type Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { ReportButton } from "../moderation/report";
import { isBot, levelOf, nameOf, playerAt, seats } from "../table/seats";
import { Avatar } from "../ui/avatar";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { Name } from "../ui/name";
import { sitDown } from "./actions";
import { admitsMe } from "./admission";
import { addBot } from "./bots";
import { openSeatCount } from "./holds";
import { nameOfPerson } from "./people";
import { isInvitedTo, seatedAt } from "./view";

/** The four seats of a waiting table. */
export function Chairs({ table, code }: { table: Table; code: string }) {
  // An outsider is told how many seats are kept, but not which. None is kept from somebody with the code.
  const free = seats.filter((seat) => !playerAt(table.players, seat));
  const insider = table.private || seatedAt.value?.id === table.id || isInvitedTo(table.id);
  const kept = insider ? [] : free.slice(openSeatCount(table));
  return (
    <ul class="chairs">
      {seats.map((seat) => {
        const player = playerAt(table.players, seat);
        return player ? (
          <Taken key={seat} table={table} player={player} />
        ) : (
          <Free key={seat} table={table} seat={seat} code={code} kept={kept.includes(seat)} />
        );
      })}
    </ul>
  );
}

function Free({ table, seat, code, kept }: { table: Table; seat: Seat; code: string; kept: boolean }) {
  const guest = table.heldSeats.find((hold) => hold.seat === seat && hold.state === HoldState.INVITED)?.person;
  const join = () => lobby.joinTable({ tableId: table.id, seat, code, leaveWaitingTable: true });
  return (
    <li class={guest || kept ? "held" : "free"}>
      <span class="avatar vacant" />
      <div class="sitter">
        {guest ? (
          <>
            <Name userId={guest.name && guest.userId} name={nameOfPerson(guest)} program={guest.program} />
            <small>{t().invitees.seatKept}</small>
          </>
        ) : (
          <span class="muted">{kept ? t().invitees.keptForInvitee : t().freeSeat}</span>
        )}
      </div>
      {table.hostId === myId.value && !guest && (
        <Button class="small fill" onClick={() => addBot(table, seat)}>
          {t().addBot}
        </Button>
      )}
      {seatedAt.value?.id !== table.id && !kept && admitsMe(table) && (
        <Button class="small primary fill" onClick={() => sitDown(join())}>
          {t().sitDown}
        </Button>
      )}
    </li>
  );
}

function Taken({ table, player }: { table: Table; player: Player }) {
  const { seat, userId } = player;
  const name = nameOf(player);
  async function remove() {
    const means = isBot(player) ? t().removingBotMeans : t().removingMeans;
    if (await ask(t().removeName(isolate(name)), means, t().freeThisSeat)) {
      await lobby.removePlayer({ tableId: table.id, seat, userId });
    }
  }
  return (
    <li>
      <Avatar name={name} bot={isBot(player)} />
      <div class="sitter">
        <Name userId={player.name && userId} name={name} program={player.program} />
        {isBot(player) && <small>{levelOf(player)}</small>}
        {userId === table.hostId && <small>{t().host}</small>}
      </div>
      <ReportButton userId={userId} name={player.name} tableId={table.id} />
      {table.hostId === myId.value && userId !== myId.value && (
        <Button class="plain remove" label={`${t().freeThisSeat}: ${name}`} onClick={remove}>
          <Icon name="close" />
        </Button>
      )}
    </li>
  );
}
