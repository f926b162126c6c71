import { accounts } from "../api/clients";
import type { Contact, Relation } from "../gen/corazones/account/v1/account_pb";
import { relationsVersion } from "../lobby/view";
import { type Loading, useLoad } from "../ui/load";

/** The player's contacts, or those of one kind. The server bounds them, so all their pages can be read. */
export function useContacts(relation?: Relation): Loading<Contact[]> {
  async function load() {
    const contacts: Contact[] = [];
    let pageToken = "";
    do {
      const page = await accounts.listContacts({ relation, pageSize: 100, pageToken });
      contacts.push(...page.contacts);
      pageToken = page.nextPageToken;
    } while (pageToken);
    return contacts;
  }
  return useLoad(load, "", relationsVersion.value, "contacts");
}
