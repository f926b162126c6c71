import { signal } from "@preact/signals";
import { reconnecting } from "../api/follow";
import { explain, t } from "../i18n";

const toast = signal<{ text: string; bad: boolean } | undefined>(undefined);
const spoken = signal<{ id: number; text: string }[]>([]);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a line for a few seconds. */
export function notify(text: string, bad = false): void {
  toast.value = { text, bad };
  clearTimeout(timer);
  timer = setTimeout(() => {
    toast.value = undefined;
  }, 6000);
}

export const report = (error: unknown): void => notify(explain(error), true);

/** Says a line to screen readers only. */
export function announce(text: string): void {
  const before = spoken.peek();
  spoken.value = [...before.slice(-7), { id: (before.at(-1)?.id ?? 0) + 1, text }];
}

export function Notices() {
  return (
    <>
      <div role="status">
        {reconnecting.value > 0 && <p class="notice">{t().reconnecting}</p>}
        {toast.value && <p class={toast.value.bad ? "notice bad" : "notice"}>{toast.value.text}</p>}
      </div>
      <div class="sr-only" role="log" aria-label={t().commentary}>
        {spoken.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
