import { useState } from "preact/hooks";
import { accounts } from "../api/clients";
import type { ApiToken, CreateApiTokenResponse } from "../gen/corazones/account/v1/account_pb";
import { dateOf, isolate, t } from "../i18n";
import { Button } from "../ui/button";
import { CopyField } from "../ui/copy-field";
import { ask } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Pending, useLoad } from "../ui/load";

export function ApiTokens() {
  const tokens = useLoad(() => accounts.listApiTokens({}));
  const [fresh, setFresh] = useState<CreateApiTokenResponse>();
  const words = t().tokens;

  // The list is read again after a failure too, since a token whose reply was lost exists.
  const create = (field: (name: string) => string) =>
    accounts
      .createApiToken({ name: field("name") })
      .then(setFresh)
      .finally(tokens.reload);

  async function revoke({ id, name }: ApiToken) {
    if (!(await ask(words.revokeName(isolate(name)), words.revokingMeans, words.revoke))) return;
    await accounts.revokeApiToken({ id });
    if (fresh?.id === id) setFresh(undefined);
    tokens.reload();
  }

  return (
    <section class="panel">
      <h2>{words.title}</h2>
      <p class="muted">{words.means}</p>
      <Pending of={tokens} />
      <ul class="rows api-tokens">
        {tokens.value?.apiTokens.map((token) => (
          <li key={token.id}>
            <div class="grows">
              <bdi class="name">{token.name}</bdi>
              <small>{words.made(dateOf(token.createTime))}</small>
              <small>{token.useTime ? words.used(dateOf(token.useTime)) : words.neverUsed}</small>
            </div>
            <Button class="small" label={`${words.revoke}: ${token.name}`} onClick={() => revoke(token)}>
              {words.revoke}
            </Button>
          </li>
        ))}
      </ul>
      {fresh && <CopyField key={fresh.id} label={words.fresh} value={fresh.token} secret />}
      <Form submit={words.create} onSubmit={create}>
        <Field name="name" label={words.name} maxLength={60} autocomplete="off" />
      </Form>
    </section>
  );
}
