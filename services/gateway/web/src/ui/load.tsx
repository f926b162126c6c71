import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Rosette } from "../cards/face";
import { explain, t } from "../i18n";
import { Button } from "./button";
import { useRemembered } from "./remember";

export interface Loading<T> {
  value?: T;
  error?: unknown;
  reload(): void;
}

/**
 * Loads again whenever the key or the version changes. A reload leaves the old value in view meanwhile,
 * and so does Back if the value has a name to be remembered by.
 */
export function useLoad<T>(
  load: (signal: AbortSignal) => Promise<T>,
  key = "",
  version = 0,
  name?: string,
): Loading<T> & { replace(value: T): void } {
  const [outcome, setOutcome] = useRemembered<{ key: string; value?: T; error?: unknown } | undefined>(name, undefined);
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    load(stop.signal).then(
      (value) => stop.signal.aborted || setOutcome({ key, value }),
      (error) => stop.signal.aborted || setOutcome({ key, error }),
    );
    return () => stop.abort();
  }, [key, version, reloads]);
  return {
    ...(outcome?.key === key && outcome),
    reload: () => setReloads((count) => count + 1),
    replace: (value) => setOutcome((old) => (old?.key === key ? { key, value } : old)),
  };
}

/** Loads a list's first page, and gives the button that adds the next. A reload reads as many pages as are shown. */
export function usePages<Page extends { nextPageToken: string }>(
  load: (pageToken: string) => Promise<Page>,
  key = "",
  name?: string,
): Loading<Page[]> & { more: ComponentChildren } {
  const shown = useRef(0);
  async function loadShown(signal: AbortSignal) {
    const pages = [await load("")];
    const next = () => pages.at(-1)?.nextPageToken ?? "";
    while (next() && pages.length < shown.current && !signal.aborted) pages.push(await load(next()));
    return pages;
  }
  const loading = useLoad(loadShown, key, 0, name);
  const pages = loading.value ?? [];
  shown.current = pages.length;
  const token = pages.at(-1)?.nextPageToken;
  const more = token && (
    <Button class="more" onClick={async () => loading.replace([...pages, await load(token)])}>
      {t().showMore}
    </Button>
  );
  return { ...loading, more };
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
