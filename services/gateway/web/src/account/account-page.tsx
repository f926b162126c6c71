import { accounts } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { forget, logOut, logoutCause } from "../api/session";
import { dateOf, t } from "../i18n";
import { go, link } from "../router";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Heading } from "../ui/heading";
import { Pending, usePages } from "../ui/load";
import { PasswordForm } from "./password-form";

async function leave(): Promise<void> {
  await logOut(() => accounts.logout({}, { timeoutMs: 3000 }));
  go(link());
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
  const sessions = usePages((pageToken) => accounts.listSessions({ pageToken }));
  return (
    <div class="page narrow">
      <div class="title-row">
        <Heading>{t().account}</Heading>
        <Button onClick={leave}>{t().logOut}</Button>
      </div>
      <section class="panel">
        <h2>{t().password}</h2>
        <PasswordForm onChanged={sessions.reload} />
      </section>
      <section class="panel">
        <h2>{t().sessions}</h2>
        <Pending of={sessions} />
        <ul class="rows">
          {sessions.value
            ?.flatMap((page) => page.sessions)
            .map(({ id, current, userAgent, address, refreshTime }) => (
              <li key={id}>
                <div class="grows">
                  <bdi class="name">{device(userAgent)}</bdi>
                  <small>{[address, dateOf(refreshTime)].filter(Boolean).join(" · ")}</small>
                </div>
                {current ? (
                  <small>{t().thisDevice}</small>
                ) : (
                  <Button class="small" onClick={() => accounts.endSession({ sessionId: id }).then(sessions.reload)}>
                    {t().endSession}
                  </Button>
                )}
              </li>
            ))}
        </ul>
        {sessions.more}
      </section>
      <section class="panel">
        <h2>{t().deleteAccount}</h2>
        <p class="muted">{t().deletingMeans}</p>
        <Form danger submit={t().deleteAccount} onSubmit={deleteAccount}>
          <Field name="password" type="password" label={t().password} autocomplete="current-password" />
        </Form>
      </section>
    </div>
  );
}

/** Browsers name each other in their user agents, so the first match in each list is the true one. */
function device(userAgent: string): string {
  const find = (names: string[]) => names.find((name) => userAgent.includes(name));
  const browser = find(["Edg", "Firefox", "Chrome", "Safari"])?.replace("Edg", "Edge");
  const system = find(["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"]);
  return browser ? [browser, system].filter(Boolean).join(" · ") : userAgent || "?";
}
