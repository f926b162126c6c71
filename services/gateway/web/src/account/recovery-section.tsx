import { accounts } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { myName, setUnsavedCode } from "../api/session";
import type { Account } from "../gen/corazones/account/v1/account_pb";
import { dateOf, t } from "../i18n";
import { Field, Form } from "../ui/form";

export function RecoverySection({ account, onChanged }: { account?: Account; onChanged(): void }) {
  const words = t().recovery;
  const made = account?.recoveryCodeTime;
  async function create(field: (name: string) => string) {
    const { recoveryCode } = await accounts.createRecoveryCode({ password: field("password") }).catch((error) => {
      throw reasonOf(error) === "BAD_CREDENTIALS" ? () => t().wrongPassword : error;
    });
    setUnsavedCode(recoveryCode);
    onChanged();
  }
  return (
    <section class="panel">
      <h2>{words.code}</h2>
      {account && <p class={made ? "muted" : "note plain"}>{made ? words.madeOn(dateOf(made)) : words.none}</p>}
      <Form submit={words.makeNew} onSubmit={create}>
        <input hidden readOnly autocomplete="username" value={myName.value} />
        <Field name="password" type="password" label={words.yourPassword} autocomplete="current-password" />
      </Form>
    </section>
  );
}
