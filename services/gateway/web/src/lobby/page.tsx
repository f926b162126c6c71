import "./page.css";
import { useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { myName } from "../api/session";
import { Fan } from "../cards/fan";
import { isolate, t } from "../i18n";
import { go, link } from "../router";
import { SettingChoice } from "../shell/preferences";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { Name } from "../ui/name";
import { playBots, sitDown } from "./actions";
import { Chat } from "./chat";
import { FriendRows } from "./friends";
import { NewTable } from "./new-table";
import { QuickMatch } from "./quick-match";
import { Rooms } from "./room";
import { friends, people, seatedAt } from "./view";

export function LobbyPage() {
  const online = friends.value.filter((friend) => friend.online);
  const present = people.value;
  return (
    <div class="page lobby">
      <Start />
      <div class="column">
        <Rooms />
        {online.length > 0 && (
          <section class="panel">
            <h2>{t().friendsOnline}</h2>
            <FriendRows friends={online} />
          </section>
        )}
      </div>
      <section class="panel">
        <h2>{t().roomChat}</h2>
        <details>
          <summary>{t().peopleHere(present?.count ?? 0)}</summary>
          <p class="names">
            {present?.people.map((person) => (
              <Name key={person.userId} {...person} />
            ))}
          </p>
        </details>
        <Chat />
      </section>
    </div>
  );
}

function Start() {
  const [open, setOpen] = useState<"match" | "table" | "code">();
  const close = () => setOpen(undefined);
  const own = seatedAt.value;
  return (
    <section class="start baize">
      <div class="cloth">
        <Heading>{t().hello(isolate(myName.value))}</Heading>
        {own ? (
          <>
            <p>{t().youHaveASeat}</p>
            <a class="button gold large" href={link("table", own.id)}>
              {t().backToTable}
            </a>
          </>
        ) : (
          <>
            <div class="actions">
              <Button class="gold large" onClick={playBots}>
                <Icon name="bot" /> {t().playBots}
              </Button>
              <SettingChoice name="bots" quiet />
            </div>
            <div class="actions ways">
              <button type="button" onClick={() => setOpen("match")}>
                <Icon name="people" /> {t().quickMatch}
              </button>
              <button type="button" onClick={() => setOpen("table")}>
                <Icon name="plus" /> {t().newTable}
              </button>
              <button type="button" onClick={() => setOpen("code")}>
                <Icon name="link" /> {t().haveACode}
              </button>
            </div>
          </>
        )}
      </div>
      <Fan />
      {open === "match" && <QuickMatch onClose={close} />}
      {open === "table" && <NewTable onClose={close} />}
      {open === "code" && (
        <Dialog title={t().haveACode} onClose={close}>
          <Form submit={t().sitDown} onSubmit={(field) => join(field("code"))}>
            <Field name="code" label={t().tableCode} autocomplete="off" autofocus />
          </Form>
        </Dialog>
      )}
    </section>
  );
}

/** People paste the whole link as readily as the code. */
async function join(typed: string): Promise<void> {
  const pasted = typed.match(/#\/join\/\S+/);
  if (pasted) go(pasted[0]);
  else await sitDown(lobby.joinTable({ code: typed }));
}
