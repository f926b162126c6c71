import { offerAccount } from "../account/guest";
import { lobby } from "../api/clients";
import { amGuest, myId } from "../api/session";
import { type Room, type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { link } from "../router";
import { isBot, nameOf, playerAt, seats } from "../table/seats";
import { Avatar } from "../ui/avatar";
import { Button } from "../ui/button";
import { Spinner } from "../ui/load";
import { Name } from "../ui/name";
import { sitDown } from "./actions";
import { admitsMe } from "./admission";
import { openSeatCount } from "./holds";
import { TableTerms } from "./terms";
import { isInvitedTo, roomTables, seatedAt, tiedTo } from "./view";

// An operator's own rooms keep the words that they were given.
const roomName = (room: Room) => t().rooms[room.name] ?? room.name;

/** The rooms as tabs, and the tables of the one that is open. */
export function Rooms({ rooms, current }: { rooms: Room[]; current?: Room }) {
  return (
    <section class="panel rooms">
      <div class="title-row">
        <h2>{t().tables}</h2>
        <nav class="tabs" aria-label={t().roomsLabel}>
          {rooms.map((room) => (
            <a
              key={room.id}
              href={room.isDefault ? link() : link("room", room.id)}
              aria-current={room === current && "page"}
            >
              {roomName(room)}
            </a>
          ))}
        </nav>
      </div>
      {!!current?.minRating && <p class="muted">{t().ratingFloor(current.minRating)}</p>}
      <RoomTables needsRating={!!current?.minRating} />
    </section>
  );
}

/** The tables of the room that is open. A club's come with their codes. */
export function RoomTables({ needsRating = false }: { needsRating?: boolean }) {
  const listed = roomTables.value;
  const unlisted = listed ? listed.waitingCount + listed.playingCount - listed.tables.length : 0;
  return (
    <>
      {!listed && <Spinner />}
      {listed?.tables.length === 0 && <p class="empty">{t().noTables}</p>}
      <ul class="rows">
        {listed?.tables.map((table) => (
          <TableRow key={table.id} table={table} needsRating={needsRating} />
        ))}
      </ul>
      {unlisted > 0 && <p class="muted">{t().andMore(unlisted)}</p>}
    </>
  );
}

interface RowProps {
  table: Table;
  /** Its room has a rating floor. */
  needsRating: boolean;
}

function TableRow({ table, needsRating }: RowProps) {
  const mine = table.id === seatedAt.value?.id;
  const hasRoom = table.state === TableState.WAITING && (openSeatCount(table) > 0 || isInvitedTo(table.id));
  return (
    <li class="table-row">
      <span class="heads">
        {seats.map((seat) => {
          const player = playerAt(table.players, seat);
          return player ? (
            <Avatar key={seat} name={nameOf(player)} bot={isBot(player)} />
          ) : (
            <span key={seat} class="avatar vacant" />
          );
        })}
      </span>
      <p class="names">
        {table.players.map((player) => (
          <Name
            key={player.seat}
            name={nameOf(player)}
            program={player.program}
            userId={player.userId === myId.value ? "" : player.name && player.userId}
          />
        ))}
      </p>
      <TableTerms table={table} />
      {hasRoom && !tiedTo.value && admitsMe(table) ? (
        <SitDown table={table} needsRating={needsRating} />
      ) : (
        <a class="button small" href={link("table", table.id, table.code)}>
          {mine ? t().backToTable : t().watch}
        </a>
      )}
    </li>
  );
}

/** A guest has no rating, and would make a rated table unrated, for strangers who had not asked them to it. */
function SitDown({ table, needsRating }: RowProps) {
  return amGuest.value && (table.rated || needsRating) ? (
    <button type="button" class="small" onClick={() => offerAccount("ratedTable")}>
      {t().guest.registerToSit}
    </button>
  ) : (
    <Button class="small primary" onClick={() => sitDown(lobby.joinTable({ tableId: table.id, code: table.code }))}>
      {t().sitDown}
    </Button>
  );
}
