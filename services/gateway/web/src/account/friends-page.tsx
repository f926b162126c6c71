import { useState } from "preact/hooks";
import { accounts } from "../api/clients";
import { pause } from "../api/retry";
import { myId } from "../api/session";
import { type Contact, Relation, type User } from "../gen/corazones/account/v1/account_pb";
import { t } from "../i18n";
import { FriendRows } from "../lobby/friends";
import { friends, relationsVersion } from "../lobby/view";
import { Avatar } from "../ui/avatar";
import { Heading } from "../ui/heading";
import { Pending, useLoad } from "../ui/load";
import { Name } from "../ui/name";
import { RelationButtons } from "./relation";

// The server bounds a user's contacts, so all their pages can be read.
async function allContacts(): Promise<Contact[]> {
  const contacts: Contact[] = [];
  let pageToken = "";
  do {
    const page = await accounts.listContacts({ pageSize: 100, pageToken });
    contacts.push(...page.contacts);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return contacts;
}

export function FriendsPage() {
  const contacts = useLoad(allContacts, "", relationsVersion.value);
  const group = (relation: Relation, title: string) => {
    const members = contacts.value?.filter((contact) => contact.relation === relation) ?? [];
    return (
      members.length > 0 && (
        <section class="panel">
          <h2>{title}</h2>
          <ul class="rows">
            {members.map(({ user }) => user && <UserRow key={user.id} user={user} relation={relation} />)}
          </ul>
        </section>
      )
    );
  };
  return (
    <div class="page narrow">
      <Heading>{t().friends}</Heading>
      <Search contacts={contacts.value ?? []} />
      {group(Relation.INCOMING_REQUEST, t().incomingRequests)}
      <section class="panel">
        <h2>{t().yourFriends}</h2>
        {friends.value.length === 0 ? <p class="empty">{t().noFriends}</p> : <FriendRows friends={friends.value} />}
      </section>
      {group(Relation.OUTGOING_REQUEST, t().outgoingRequests)}
      {group(Relation.BLOCKED, t().blocked)}
      {contacts.error !== undefined && <Pending of={contacts} />}
    </div>
  );
}

function Search({ contacts }: { contacts: Contact[] }) {
  const [typed, setTyped] = useState("");
  const prefix = typed.trim();
  const found = useLoad(async (signal) => {
    // Only a pause in the typing is worth a search.
    await pause(250);
    const { users } = prefix ? await accounts.searchUsers({ prefix, pageSize: 10 }, { signal }) : { users: [] };
    return users.filter((user) => user.id !== myId.value);
  }, prefix);
  const relationTo = (user: User) => contacts.find((contact) => contact.user?.id === user.id)?.relation;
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
          <ul class="rows">
            {found.value?.map((user) => (
              <UserRow key={user.id} user={user} relation={relationTo(user) ?? Relation.UNSPECIFIED} />
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}

function UserRow({ user, relation }: { user: User; relation: Relation }) {
  return (
    <li>
      <Avatar name={user.username} />
      <div class="grows">
        <Name userId={user.id} name={user.username} />
      </div>
      <RelationButtons userId={user.id} name={user.username} relation={relation} />
    </li>
  );
}
