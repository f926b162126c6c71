// How a guest is offered an account, and how they stop being a guest.
import "./guest.css";
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { accounts } from "../api/clients";
import { logIn, registerGuest } from "../api/entrance";
import { reasonOf } from "../api/refusal";
import { isClosed, knownCode, needsCode } from "../api/server";
import { amGuest, logOut, myName } from "../api/session";
import { isolate, t } from "../i18n";
import { giveUpSeat } from "../lobby/actions";
import { seatedAt } from "../lobby/view";
import { go, link } from "../router";
import { TableDialog } from "../table/dialog";
import { Form } from "../ui/form";
import { notify } from "../ui/notices";
import { CodeField, Credentials, NewOrKnown, registrationRefused, type Way } from "./entry-fields";

/** Why the dialog is open. */
const offered = signal<"keepGames" | "quickMatch" | "ratedTable" | undefined>(undefined);

export function offerAccount(why: typeof offered.value): void {
  offered.value = why;
}

/** A sentence that says what takes an account, and the way to one. Only a guest sees it. */
export function AccountOffer({ text, action = t().guest.register }: { text: string; action?: string }) {
  if (!amGuest.value) return null;
  return (
    <div class="account-offer">
      <p>{text}</p>
      <button type="button" class="small primary" onClick={() => offerAccount("keepGames")}>
        {action}
      </button>
    </div>
  );
}

/** Ends the session. A guest can never come back to their seat, so nobody is left waiting for them. */
export async function leaveSession(): Promise<void> {
  const seat = amGuest.value && seatedAt.value;
  if (seat) await giveUpSeat(seat.id).catch(() => {});
  await logOut(() => accounts.logout({}, { timeoutMs: 3000 }));
  go(link());
}

export function GuestDialog() {
  const guest = amGuest.value;
  // Another tab may have registered them, or logged them out.
  useEffect(() => offerAccount(undefined), [guest]);
  if (!guest || !offered.value) return null;
  return (
    <TableDialog title={t().guest.keepGames} onClose={() => offerAccount(undefined)}>
      <GuestForm why={t().guest.why[offered.value]} />
    </TableDialog>
  );
}

function GuestForm({ why }: { why: string }) {
  const [way, setWay] = useState<Way>("register");
  const [askCode, setAskCode] = useState(needsCode() && !knownCode.value);
  const joining = way === "register" && !isClosed();
  const words = t().guest;
  async function submit(field: (name: string) => string) {
    if (!joining) return logIn(field("username"), field("password"), leaveSession);
    await registerGuest(field("username"), field("password")).catch((error) => {
      if (reasonOf(error) === "BAD_REGISTRATION_CODE") setAskCode(true);
      registrationRefused(error);
    });
    notify(words.registered(isolate(myName.value)));
  }
  return (
    <>
      {isClosed() ? <p>{t().reasons.REGISTRATION_CLOSED}</p> : <NewOrKnown value={way} onChange={setWay} />}
      {joining ? <p>{why}</p> : <p class="error">{words.loginLoses}</p>}
      <Form submit={joining ? t().register : words.logInAnyway} onSubmit={submit}>
        {joining && askCode && <CodeField />}
        <Credentials isNew={joining} />
      </Form>
    </>
  );
}
