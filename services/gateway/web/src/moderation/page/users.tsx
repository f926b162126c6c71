import { useEffect, useState } from "preact/hooks";
import { Field } from "../../ui/form";
import { Pending, usePages } from "../../ui/load";
import { useRemembered } from "../../ui/remember";
import { moderation } from "../client";
import { AccountState, UserLink } from "./account";
import { words } from "./words";

export function Users() {
  const [typed, setTyped] = useRemembered("search", "");
  const prefix = useSettled(typed.trim());
  const pages = usePages(
    (pageToken) => moderation.listAccounts({ prefix, pageSize: 20, pageToken }),
    prefix,
    "accounts",
  );
  const accounts = pages.value?.flatMap((page) => page.accounts);
  return (
    <section class="panel">
      <Field
        label={words().findUser}
        required={false}
        autocomplete="off"
        dir="auto"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Pending of={pages} />
      {accounts?.length === 0 && <p class="empty">{words().noUsers}</p>}
      <ul class="rows accounts">
        {accounts?.map((account) => (
          <li key={account.user?.id}>
            <UserLink user={account.user} />
            <AccountState account={account} />
          </li>
        ))}
      </ul>
      {pages.more}
    </section>
  );
}

/** The text as it was at the last pause in the typing. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 250);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
