import "./waiting.css";
import { useRef } from "preact/hooks";
import { lobby } from "../api/clients";
import { myId } from "../api/session";
import type { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { link } from "../router";
import { SettingChoice } from "../shell/preferences";
import { isBot, levelOf, nameOf, playerAt, seats } from "../table/seats";
import { Avatar } from "../ui/avatar";
import { Button } from "../ui/button";
import { copy } from "../ui/copy";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { Name } from "../ui/name";
import { notify } from "../ui/notices";
import { chosenBotLevel, fillWithBots, invite, leave, sitDown } from "./actions";
import { TableTerms } from "./terms";
import { friends } from "./view";

/** A table with free seats, and the ways to fill them. */
export function Waiting({ table, code }: { table: Table; code: string }) {
  const here = (userId: string) => table.players.some((player) => player.userId === userId);
  const seated = here(myId.value);
  const invitable = friends.value.filter((friend) => friend.online && !here(friend.userId));
  return (
    <section class="panel waiting">
      <Heading>{t().waitingForPlayers(4 - table.players.length)}</Heading>
      <TableTerms table={table} />
      <ul class="chairs">
        {seats.map((seat) => (
          <Chair key={seat} table={table} seat={seat} seated={seated} code={code} />
        ))}
      </ul>
      {seated && <InvitationLink table={table} />}
      {seated && invitable.length > 0 && (
        <div class="actions">
          {invitable.map(({ userId, name }) => (
            <Button key={userId} class="small" onClick={() => invite(userId, name)}>
              <Icon name="plus" /> {t().inviteName(isolate(name))}
            </Button>
          ))}
        </div>
      )}
      {table.hostId === myId.value && <SettingChoice name="bots" />}
      <div class="actions">
        {table.hostId === myId.value && (
          <Button class="primary" onClick={() => fillWithBots(table)}>
            {t().fillWithBots}
          </Button>
        )}
        {seated && <Button onClick={() => leave(table.id)}>{t().leaveTable}</Button>}
      </div>
    </section>
  );
}

function Chair({ table, seat, seated, code }: { table: Table; seat: Seat; seated: boolean; code: string }) {
  const player = playerAt(table.players, seat);
  const hosting = table.hostId === myId.value;
  const tableId = table.id;
  if (!player) {
    return (
      <li class="free">
        <span class="avatar vacant" />
        <span class="muted">{t().freeSeat}</span>
        {hosting && (
          <Button class="small" onClick={() => lobby.addBot({ tableId, seat, level: chosenBotLevel() })}>
            {t().addBot}
          </Button>
        )}
        {!seated && (
          <Button class="small primary" onClick={() => sitDown(lobby.joinTable({ tableId, seat, code }))}>
            {t().sitDown}
          </Button>
        )}
      </li>
    );
  }
  return (
    <li>
      <Avatar name={nameOf(player)} bot={isBot(player)} />
      <Name userId={player.userId} name={nameOf(player)} />
      {isBot(player) && <small>{levelOf(player)}</small>}
      {player.userId === table.hostId && <small>{t().host}</small>}
      {hosting && player.userId !== myId.value && (
        <Button
          class="small"
          label={`${t().freeThisSeat}: ${nameOf(player)}`}
          onClick={() => lobby.removePlayer({ tableId, seat, userId: player.userId })}
        >
          {t().freeThisSeat}
        </Button>
      )}
    </li>
  );
}

function InvitationLink({ table }: { table: Table }) {
  const field = useRef<HTMLInputElement>(null);
  async function share() {
    notify(field.current && (await copy(field.current)) ? t().copied : t().copyByHand);
  }
  return (
    <div class="field">
      <label for="invitation">{t().invitationLink}</label>
      <div class="inline">
        <input
          id="invitation"
          ref={field}
          readOnly
          value={new URL(link("join", table.id, table.code), location.href).href}
        />
        <Button onClick={share}>
          <Icon name="link" /> {t().copy}
        </Button>
      </div>
      {table.code && (
        <small>
          {t().orTheCode} <code>{table.code}</code>
        </small>
      )}
    </div>
  );
}
