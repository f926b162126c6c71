import "./page.css";
import { t } from "../../i18n";
import { link } from "../../router";
import { Heading } from "../../ui/heading";
import { Pending, useLoad } from "../../ui/load";
import { amModerator, fetchOwnAccount } from "../standing";
import { ActDialog } from "./act-dialog";
import { AuditLog } from "./audit-log";
import { Reports } from "./reports";
import { Tables } from "./tables";
import { UserPage } from "./user";
import { Users } from "./users";
import { words } from "./words";

const sections = { reports: Reports, users: Users, tables: Tables, log: AuditLog };
type Section = keyof typeof sections;

const isSection = (id: string): id is Section => Object.hasOwn(sections, id);

/** `id` is a section or a user's id. */
export function ModerationPage({ id }: { id: string }) {
  // Asked afresh, for somebody who was appointed a moment ago.
  const account = useLoad(fetchOwnAccount);
  if (!amModerator.value) return account.value ? <NotModerator /> : <Pending of={account} />;
  const place = id || "reports";
  const section = isSection(place) ? place : "users";
  const Shown = sections[section];
  return (
    <div class="page narrow moderation">
      <div class="title-row">
        <Heading>{t().moderation}</Heading>
        <nav class="tabs" aria-label={words().sections}>
          {Object.entries(words().tabs).map(([name, label]) => (
            <a key={name} href={link("moderation", name)} aria-current={name === section && "page"}>
              {label}
            </a>
          ))}
        </nav>
      </div>
      {place === section ? <Shown /> : <UserPage key={id} userId={id} />}
      <ActDialog />
    </div>
  );
}

function NotModerator() {
  return (
    <div class="failure">
      <p role="alert">{words().onlyForModerators}</p>
      <a class="button" href={link()}>
        {t().toLobby}
      </a>
    </div>
  );
}
