import { accounts } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { forget, myName } from "../api/session";
import { dateOf, t } from "../i18n";
import { go, link } from "../router";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Heading } from "../ui/heading";
import { Pending, usePages } from "../ui/load";
import { notify } from "../ui/notices";

function signOff(): void {
  forget();
  go(link());
}

async function logOut(): Promise<void> {
  // Whoever leaves a shared computer must be logged out of it, even if the server is out of reach.
  await accounts.logout({}, { timeoutMs: 3000 }).catch(() => {});
  signOff();
}

/** Here the name cannot be what is wrong. */
function blamePassword(error: unknown): never {
  throw reasonOf(error) === "BAD_CREDENTIALS" ? t().wrongPassword : error;
}

export function AccountPage() {
  const sessions = usePages((pageToken) => accounts.listSessions({ pageToken }));

  async function changePassword(field: (name: string) => string) {
    await accounts
      .changePassword({ currentPassword: field("current"), newPassword: field("new") })
      .catch(blamePassword);
    notify(t().passwordChanged);
    sessions.reload();
  }

  async function deleteAccount(field: (name: string) => string) {
    if (!(await ask(t().deleteAccount, t().deletingMeans, t().deleteForGood))) return;
    await accounts.deleteAccount({ password: field("password") }).catch(blamePassword);
    signOff();
  }

  return (
    <div class="page narrow">
      <div class="title-row">
        <Heading>{t().account}</Heading>
        <Button onClick={logOut}>{t().logOut}</Button>
      </div>
      <section class="panel">
        <h2>{t().password}</h2>
        <Form submit={t().changePassword} onSubmit={changePassword}>
          {/* Tells a password manager whose password changes. */}
          <input hidden readOnly autocomplete="username" value={myName.value} />
          <Field name="current" type="password" label={t().currentPassword} autocomplete="current-password" />
          <Field
            name="new"
            type="password"
            label={t().newPassword}
            autocomplete="new-password"
            help={t().passwordHelp}
          />
        </Form>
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
