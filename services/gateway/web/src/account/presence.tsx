import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { retryAfter } from "../api/refusal";
import { pause } from "../api/retry";
import { visible } from "../device";
import { Presence } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";

// The server answers about one question a second, which is enough for a screen of rows at this pace.
const refreshAfter = 30_000;
// A row that only scrolls past is not worth a question.
const settleTime = 200;

/**
 * Where somebody is, kept current while their element is on the screen. It is undefined until the first
 * answer, and UNSPECIFIED if the server cannot say. Nothing is asked about an empty id.
 */
export function usePresence(userId: string, element: RefObject<Element | null>): Presence | undefined {
  const [presence, setPresence] = useState<Presence>();
  const watched = useOnScreen(element) && visible.value && userId !== "";
  useEffect(() => {
    if (!watched) return;
    const stop = new AbortController();
    void watch(userId, setPresence, stop.signal);
    return () => stop.abort();
  }, [userId, watched]);
  return userId ? presence : undefined;
}

async function watch(userId: string, show: (presence: Presence) => void, signal: AbortSignal): Promise<void> {
  await pause(settleTime, signal);
  while (!signal.aborted) {
    let seconds: number | undefined;
    try {
      show((await lobby.getPresence({ userId }, { signal })).presence);
    } catch (error) {
      if (signal.aborted) return;
      seconds = retryAfter(error);
      if (!seconds) show(Presence.UNSPECIFIED);
    }
    await pause(seconds ? seconds * 1000 : refreshAfter, signal);
  }
}

function useOnScreen(element: RefObject<Element | null>): boolean {
  const [onScreen, setOnScreen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)?.isIntersecting ?? false));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return onScreen;
}

/** Whether an invitation could reach them. If the server cannot say, the player may as well try. */
export const canBeInvited = (presence?: Presence): boolean => presence !== undefined && presence !== Presence.OFFLINE;

export function PresenceLabel({ presence }: { presence?: Presence }) {
  if (!presence) return null;
  if (presence === Presence.OFFLINE) return <span class="presence">{t().offline}</span>;
  return <span class="presence online">{presence === Presence.PLAYING ? t().atATable : t().online}</span>;
}
