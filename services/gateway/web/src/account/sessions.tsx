import { accounts } from "../api/clients";
import { dateOf, t } from "../i18n";
import { Button } from "../ui/button";
import { Pending, usePages } from "../ui/load";

export function Sessions() {
  const sessions = usePages((pageToken) => accounts.listSessions({ pageToken }));
  return (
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
  );
}

/** Browsers name each other in their user agents, so the first match in each list is the true one. */
function device(userAgent: string): string {
  const find = (names: string[]) => names.find((name) => userAgent.includes(name));
  const browser = find(["Edg", "Firefox", "Chrome", "Safari"])?.replace("Edg", "Edge");
  const system = find(["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"]);
  return browser ? [browser, system].filter(Boolean).join(" · ") : userAgent || "?";
}
