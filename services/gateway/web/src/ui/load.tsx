import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Rosette } from "../cards/face";
import { explain, t } from "../i18n";
import { Button } from "./button";

export interface Loading<T> {
  value?: T;
  error?: unknown;
  reload(): void;
}

/** Loads again whenever the key changes. A reload leaves the old value in view meanwhile. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, key = "", version = 0): Loading<T> {
  const [outcome, setOutcome] = useState<{ key: string; value?: T; error?: unknown }>();
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    load(stop.signal).then(
      (value) => stop.signal.aborted || setOutcome({ key, value }),
      (error) => stop.signal.aborted || setOutcome({ key, error }),
    );
    return () => stop.abort();
  }, [key, version, reloads]);
  return { ...(outcome?.key === key && outcome), reload: () => setReloads((count) => count + 1) };
}

/** Loads a list's first page, and gives the button that adds the next. */
export function usePages<Page extends { nextPageToken: string }>(
  load: (pageToken: string) => Promise<Page>,
  key = "",
  version = 0,
): Loading<Page[]> & { more: ComponentChildren } {
  const first = useLoad(() => load(""), key, version);
  const [later, setLater] = useState<{ after?: Page; pages: Page[] }>({ pages: [] });
  const added = later.after === first.value ? later.pages : [];
  const value = first.value && [first.value, ...added];
  const token = value?.at(-1)?.nextPageToken;
  const more = token && (
    <Button class="more" onClick={async () => setLater({ after: first.value, pages: [...added, await load(token)] })}>
      {t().showMore}
    </Button>
  );
  return { ...first, value, more };
}

/** What stands in for a value that has not arrived. */
export function Pending({ of }: { of: Loading<unknown> }) {
  if (of.error !== undefined) return <Failure error={of.error} retry={of.reload} />;
  return of.value === undefined ? <Spinner /> : null;
}

export function Spinner() {
  return (
    <svg class="spinner" viewBox="-24 -24 48 48" role="img" aria-label={t().loading}>
      <Rosette />
    </svg>
  );
}

export function Failure({ error, retry, children }: { error: unknown; retry?(): void; children?: ComponentChildren }) {
  return (
    <div class="failure">
      <p role="alert">{explain(error)}</p>
      <div class="actions">
        {retry && (
          <button type="button" onClick={retry}>
            {t().tryAgain}
          </button>
        )}
        {children}
      </div>
    </div>
  );
}
