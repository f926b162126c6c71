import type { AuditEntry } from "../../gen/corazones/account/v1/moderation_pb";
import { dateOf, isolate } from "../../i18n";
import { link } from "../../router";
import { Pending, usePages } from "../../ui/load";
import { moderation } from "../client";
import { UserLink } from "./account";
import { useFresh } from "./fresh";
import { words } from "./words";

/** What moderators and the operator have done: all of it, or to one user. */
export function AuditLog({ userId }: { userId?: string }) {
  const pages = useFresh(usePages((pageToken) => moderation.listAuditLog({ user: userId, pageToken }), userId, "log"));
  const entries = pages.value?.flatMap((page) => page.entries);
  return (
    <section class="panel">
      <h2>{userId ? words().history : words().tabs.log}</h2>
      <Pending of={pages} />
      {entries?.length === 0 && <p class="empty">{words().noActs}</p>}
      <ol class="rows audit-log">
        {entries?.map((entry, i) => (
          <Entry key={i} entry={entry} />
        ))}
      </ol>
      {pages.more}
    </section>
  );
}

function Entry({ entry }: { entry: AuditEntry }) {
  const { time, moderator, action, user, tableId, endTime, formerUsername, reason, subjectName } = entry;
  const { actions, until, state, by, operator } = words();
  return (
    <li>
      <p>
        {actions[action] ?? actions[0]}
        {(user || tableId) && ": "}
        {user && <UserLink user={user} />} {tableId && <a href={link("table", tableId)}>{tableId}</a>}
      </p>
      {subjectName && <p dir="auto">{subjectName}</p>}
      {endTime && <small>{until(dateOf(endTime))}</small>}
      {formerUsername && <small>{state.formerly(isolate(formerUsername))}</small>}
      {reason && <blockquote dir="auto">{reason}</blockquote>}
      <small>
        {by} {moderator ? <UserLink user={moderator} /> : operator} · {dateOf(time)}
      </small>
    </li>
  );
}
