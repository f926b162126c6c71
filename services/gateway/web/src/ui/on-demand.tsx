import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { Spinner } from "./load";

/**
 * A component whose code is fetched when it is first shown:
 * `const Page = onDemand(async () => (await import("./page")).Page)`. Nothing else may import that file.
 * A `quiet` one is an extra that the page can do without: it shows nothing while it loads, or if it fails to.
 */
export function onDemand<Props extends object>(load: () => Promise<FunctionComponent<Props>>, { quiet = false } = {}) {
  const outcome = signal<FunctionComponent<Props> | undefined>(undefined);
  async function fetchCode() {
    outcome.value = await load().catch(() => (quiet ? undefined : NotLoaded));
  }
  return (props: Props) => {
    useEffect(() => void fetchCode(), []);
    const Loaded = outcome.value;
    return Loaded ? <Loaded {...props} /> : quiet ? null : <Spinner />;
  };
}

/** Only a reload helps: an upgraded server has other files, and a browser may remember a failed import. */
export function NotLoaded() {
  return (
    <div class="failure">
      <p role="alert">{t().notLoaded}</p>
      <button type="button" onClick={() => location.reload()}>
        {t().reload}
      </button>
    </div>
  );
}
