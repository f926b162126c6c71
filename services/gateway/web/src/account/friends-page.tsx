import "./friends.css";
import { accounts } from "../api/clients";
import { pause } from "../api/retry";
import { amGuest, myId } from "../api/session";
import { type Contact, Relation, type User } from "../gen/corazones/account/v1/account_pb";
import { t } from "../i18n";
import { FriendRows } from "../lobby/friends";
import { friends, friendsKnown } from "../lobby/view";
import { Avatar } from "../ui/avatar";
import { Heading } from "../ui/heading";
import { type Loading, Pending, useLoad } from "../ui/load";
import { Name } from "../ui/name";
import { useRemembered } from "../ui/remember";
import { useContacts } from "./contacts";
import { AccountOffer } from "./guest";
import { RelationButtons } from "./relation";

export function FriendsPage() {
  const contacts = useContacts();
  const group = (relation: Relation, title: string) => {
    const members = contacts.value?.filter((contact) => contact.relation === relation) ?? [];
    return (
      members.length > 0 && (
        <section class="panel">
          <h2>{title}</h2>
          <ul class="rows contacts">
            {members.map(({ user }) => user && <UserRow key={user.id} user={user} relation={relation} />)}
          </ul>
        </section>
      )
    );
  };
  return (
    <div class="page narrow">
      <Heading>{t().friends}</Heading>
      {amGuest.value ? (
        <AccountOffer text={t().guest.friends} />
      ) : (
        <>
          <Search contacts={contacts.value} />
          {group(Relation.INCOMING_REQUEST, t().incomingRequests)}
          <section class="panel">
            <h2>{t().yourFriends}</h2>
            <Friends contacts={contacts} />
          </section>
        </>
      )}
      {group(Relation.OUTGOING_REQUEST, t().outgoingRequests)}
      {group(Relation.BLOCKED, t().blocked)}
      {friendsKnown.value && contacts.error !== undefined && <Pending of={contacts} />}
    </div>
  );
}

/** Without the lobby's stream the account service can still say who the friends are, though not where. */
function Friends({ contacts }: { contacts: Loading<Contact[]> }) {
  if (friendsKnown.value) {
    return friends.value.length === 0 ? <p class="empty">{t().noFriends}</p> : <FriendRows friends={friends.value} />;
  }
  const known = contacts.value?.filter((contact) => contact.relation === Relation.FRIEND);
  if (!known) return <Pending of={contacts} />;
  return (
    <>
      <p class="muted">{t().waitingForFriends}</p>
      <ul class="rows contacts">{known.map(({ user }) => user && <UserRow key={user.id} user={user} />)}</ul>
    </>
  );
}

function Search({ contacts }: { contacts?: Contact[] }) {
  const [typed, setTyped] = useRemembered("search", "");
  const prefix = typed.trim();
  async function search(signal: AbortSignal) {
    // Only a pause in the typing is worth a search.
    await pause(250);
    const { users } = prefix ? await accounts.searchUsers({ prefix, pageSize: 10 }, { signal }) : { users: [] };
    return users.filter((user) => user.id !== myId.value);
  }
  const found = useLoad(search, prefix, 0, "found");
  const relationTo = (user: User) =>
    contacts && (contacts.find((contact) => contact.user?.id === user.id)?.relation ?? Relation.UNSPECIFIED);
  return (
    <section class="panel">
      <div class="field">
        <label for="search">{t().findPlayer}</label>
        <input
          id="search"
          type="search"
          autocapitalize="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </div>
      {prefix && (
        <div aria-live="polite">
          <Pending of={found} />
          {found.value?.length === 0 && <p class="empty">{t().nobodyFound}</p>}
          <ul class="rows contacts">
            {found.value?.map((user) => (
              <UserRow key={user.id} user={user} relation={relationTo(user)} />
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}

function UserRow({ user, relation }: { user: User; relation?: Relation }) {
  return (
    <li>
      <Avatar name={user.username} />
      <div class="grows">
        <Name userId={user.id} name={user.username} program={user.program} />
      </div>
      {relation !== undefined && (
        <div class="actions">
          <RelationButtons userId={user.id} name={user.username} guest={user.guest} relation={relation} />
        </div>
      )}
    </li>
  );
}
