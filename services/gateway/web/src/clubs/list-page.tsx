import "./clubs.css";
import { useState } from "preact/hooks";
import { AccountOffer } from "../account/guest";
import { newRequestId } from "../api/request-id";
import { amGuest, amProgram } from "../api/session";
import { t } from "../i18n";
import { goAfter, link } from "../router";
import { Avatar } from "../ui/avatar";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { useLive } from "../ui/live";
import { Pending, usePages } from "../ui/load";
import { ClubTags } from "./about";
import { clubs } from "./client";
import { ClubFields, clubFrom } from "./fields";
import { words } from "./words";

/** The player's clubs and the listed ones, and the ways to another. */
export function ClubsPage() {
  return (
    <div class="page narrow clubs">
      <Heading>{t().clubs}</Heading>
      <p class="muted">{words().pitch}</p>
      {amGuest.value ? (
        <AccountOffer text={words().guests} />
      ) : (
        <>
          <Ways />
          <ClubList listed={false} />
          <ClubList listed />
        </>
      )}
    </div>
  );
}

function Ways() {
  const [open, setOpen] = useState<"new" | "code">();
  const close = () => setOpen(undefined);
  return (
    <div class="actions">
      {!amProgram.value && (
        <button type="button" class="primary" onClick={() => setOpen("new")}>
          <Icon name="plus" /> {words().newClub}
        </button>
      )}
      <button type="button" onClick={() => setOpen("code")}>
        <Icon name="link" /> {t().haveACode}
      </button>
      {open === "new" && <NewClub onClose={close} />}
      {open === "code" && (
        <Dialog title={t().haveACode} onClose={close}>
          <Form submit={words().join} onSubmit={(field) => join(field("code"))}>
            <Field name="code" label={words().codeOrLink} autocomplete="off" autofocus />
          </Form>
        </Dialog>
      )}
    </div>
  );
}

/** People paste the whole link, or a listed club's address, as readily as the code. */
async function join(typed: string): Promise<void> {
  const [, clubId, query] = typed.match(/#\/club\/([^?\s]+)(\?\S*)?/) ?? [];
  const code = clubId ? new URLSearchParams(query).get("code") : typed;
  await goAfter(clubs.joinClub(code ? { code } : { clubId }), ({ club }) => link("club", club?.id));
}

function NewClub({ onClose }: { onClose(): void }) {
  const [requestId] = useState(newRequestId);
  async function make(field: (name: string) => string) {
    await goAfter(clubs.createClub({ ...clubFrom(field), requestId }), ({ club }) => link("club", club?.id));
  }
  return (
    <Dialog title={words().newClub} onClose={onClose}>
      <Form submit={words().makeClub} onSubmit={make}>
        <ClubFields />
      </Form>
    </Dialog>
  );
}

function ClubList({ listed }: { listed: boolean }) {
  const loading = usePages((pageToken) => clubs.listClubs({ listed, pageToken }), "", `clubs ${listed}`);
  const pages = useLive(loading, { every: 60_000 });
  const all = pages.value?.flatMap((page) => page.clubs);
  return (
    <section class="panel">
      <h2>{listed ? words().listedClubs : words().yourClubs}</h2>
      <Pending of={pages} />
      {all?.length === 0 && <p class="empty">{listed ? words().noneListed : words().noneOwn}</p>}
      <ul class="rows history">
        {all?.map((club) => (
          <li key={club.id}>
            <a href={link("club", club.id)}>
              <Avatar name={club.name} />
              <div class="grows">
                <bdi class="name">{club.name}</bdi>
                <small>
                  <bdi>{club.description}</bdi>
                </small>
                <ClubTags club={club} />
              </div>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
      {pages.more}
    </section>
  );
}
