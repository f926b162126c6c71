import "./waiting.css";
import { myId } from "../api/session";
import { HoldState, type Person, type Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { list, t } from "../i18n";
import { SettingChoice } from "../shell/preferences";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { Name } from "../ui/name";
import { invite, leave } from "./actions";
import { admitsMe, mayInvite, whyUnrated } from "./admission";
import { startWithBots } from "./bots";
import { Chairs } from "./chairs";
import { guestsWho, idsAt } from "./holds";
import { InvitationLink } from "./invitation-link";
import { settingsWithheld } from "./open-table";
import { mention } from "./people";
import { TableTerms } from "./terms";
import { friends, pastHolds } from "./view";

/** A table with free seats, and the ways to fill them. */
export function Waiting({ table, code }: { table: Table; code: string }) {
  const seated = table.players.some(({ userId }) => userId === myId.value);
  const hosting = table.hostId === myId.value;
  const alone = table.players.filter(({ userId }) => userId).length === 1;
  const why = admitsMe(table) ? whyUnrated(table) : t().programs.notAllowed;
  async function start() {
    const awaited = guestsWho(table.heldSeats, HoldState.INVITED).map(mention);
    const { startWithout, stillInvited } = t().invitees;
    if (awaited.length > 0 && !(await ask(startWithout, stillInvited(list(awaited)), t().fillWithBots))) return;
    await startWithBots(table);
  }
  return (
    <section class="panel waiting">
      <Heading>{t().waitingForPlayers(4 - table.players.length)}</Heading>
      <TableTerms table={table} />
      <div role="status" class="why-unrated">
        {why && <p class="note plain">{why}</p>}
      </div>
      <Chairs table={table} code={code} />
      {seated && (
        <>
          <Guests table={table} />
          <InvitationLink table={table} />
          <FriendsToInvite table={table} />
        </>
      )}
      {hosting && <SettingChoice name="bots" />}
      {hosting && alone && (table.untimed || settingsWithheld(table)) && <small>{t().noClockAloneNote}</small>}
      <div class="actions">
        {hosting && (
          <Button class="primary" onClick={start}>
            {t().fillWithBots}
          </Button>
        )}
        {seated && <Button onClick={() => leave(table.id)}>{t().leaveTable}</Button>}
      </div>
    </section>
  );
}

/** Those who were invited and for whom no seat is kept. */
function Guests({ table }: { table: Table }) {
  const words = t().invitees;
  const seatless = table.heldSeats.filter(({ seat }) => !seat);
  const row = (person: Person, status: string, again: boolean) => (
    <li key={person.userId}>
      <div class="grows">
        <Name {...person} />
        <small>{status}</small>
      </div>
      {again && mayInvite(person, table) && (
        <Button
          class="small"
          label={`${words.inviteAgain}: ${person.name}`}
          onClick={() => invite(person.userId, person.name)}
        >
          {words.inviteAgain}
        </Button>
      )}
    </li>
  );
  return (
    <ul class="rows guests">
      {guestsWho(seatless, HoldState.INVITED).map((person) => row(person, words.noSeatKept, false))}
      {guestsWho([...table.heldSeats, ...pastHolds.value], HoldState.DECLINED).map((person) =>
        row(person, words.declined, true),
      )}
      {guestsWho(pastHolds.value, HoldState.INVITED).map((person) => row(person, words.lapsed, true))}
    </ul>
  );
}

function FriendsToInvite({ table }: { table: Table }) {
  const asked = [...idsAt(table), ...pastHolds.value.map(({ person }) => person?.userId)];
  const invitable = friends.value.filter(
    (friend) => friend.online && mayInvite(friend, table) && !asked.includes(friend.userId),
  );
  if (invitable.length === 0) return null;
  return (
    <div class="actions invitable">
      {invitable.map(({ userId, name, program }) => (
        <Button key={userId} class="small" onClick={() => invite(userId, name)}>
          <Icon name="plus" /> {t().inviteName(mention({ name, program }))}
        </Button>
      ))}
    </div>
  );
}
