import { useState } from "preact/hooks";
import { accounts } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { amGuest, forget, logoutCause } from "../api/session";
import { t } from "../i18n";
import { go, link } from "../router";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Heading } from "../ui/heading";
import { useLoad } from "../ui/load";
import { ApiTokens } from "./api-tokens";
import { Downloads } from "./downloads";
import { AccountOffer, leaveSession } from "./guest";
import { PasswordForm } from "./password-form";
import { RecoverySection } from "./recovery-section";
import { Sessions } from "./sessions";

async function leave(): Promise<void> {
  const { logoutLoses, logOutAnyway } = t().guest;
  if (!amGuest.value || (await ask(t().logOut, logoutLoses, logOutAnyway))) await leaveSession();
}

async function deleteAccount(field: (name: string) => string): Promise<void> {
  if (!(await ask(t().deleteAccount, t().deletingMeans, t().deleteForGood))) return;
  try {
    await accounts.deleteAccount({ password: field("password") });
  } catch (error) {
    // After a lost reply the repeat finds no session, and the attempt to renew it learns why.
    if (logoutCause.peek() !== "accountDeleted")
      throw reasonOf(error) === "BAD_CREDENTIALS" ? () => t().wrongPassword : error;
  }
  forget("accountDeleted");
  go(link());
}

export function AccountPage() {
  const guest = amGuest.value;
  return (
    <div class="page narrow">
      <div class="title-row">
        <Heading>{t().account}</Heading>
        <Button onClick={leave}>{t().logOut}</Button>
      </div>
      {guest ? <AccountOffer text={t().guest.lasts} action={t().guest.keepGames} /> : <WaysIn />}
      <Downloads />
      <section class="panel">
        <h2>{t().deleteAccount}</h2>
        <p class="muted">{t().deletingMeans}</p>
        <Form look="danger" submit={t().deleteAccount} onSubmit={deleteAccount}>
          {!guest && <Field name="password" type="password" label={t().password} autocomplete="current-password" />}
        </Form>
      </section>
    </div>
  );
}

/** Everything that gets somebody into a registered account. */
function WaysIn() {
  const loading = useLoad(() => accounts.getAccount({}));
  const account = loading.value?.account;
  const [passwordChanges, setPasswordChanges] = useState(0);
  return (
    <>
      <section class="panel">
        <h2>{t().password}</h2>
        <PasswordForm onChanged={() => setPasswordChanges(passwordChanges + 1)} />
      </section>
      <RecoverySection account={account} onChanged={loading.reload} />
      <Sessions key={passwordChanges} />
      <ApiTokens />
    </>
  );
}
