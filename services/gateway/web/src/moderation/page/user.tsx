import { dateOf, t } from "../../i18n";
import { link } from "../../router";
import { Pending, useLoad } from "../../ui/load";
import { Breakable } from "../../ui/name";
import { moderation } from "../client";
import { AccountState } from "./account";
import { UserActs } from "./acts";
import { AuditLog } from "./audit-log";
import { useFresh } from "./fresh";
import { Reports, TableActs } from "./reports";
import { words } from "./words";

/** One user: how they stand, where they sit, what is said of them and what has been done. */
export function UserPage({ userId }: { userId: string }) {
  const loading = useFresh(useLoad(() => moderation.inspectUser({ user: userId }), userId, 0, "inspected"));
  const { account, tableId } = loading.value ?? {};
  if (!account?.user) return <Pending of={loading} />;
  const { id, username, program, createTime } = account.user;
  return (
    <>
      <section class="panel inspected">
        <div>
          <h2>
            <Breakable name={username} program={program} />
          </h2>
          <small>
            {words().cameOn(dateOf(createTime))} · <a href={link("player", id)}>{t().profile}</a>
          </small>
        </div>
        <AccountState account={account} />
        <div class="actions">
          <UserActs account={account} />
        </div>
        <div class="actions">
          <span class="muted">{tableId ? words().seated : words().notSeated}</span>
          {tableId && <TableActs tableId={tableId} />}
        </div>
      </section>
      <Reports userId={id} />
      <AuditLog userId={id} />
    </>
  );
}
