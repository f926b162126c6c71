import { type ReadonlySignal, signal } from "@preact/signals";

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const prefersDark = media("(prefers-color-scheme: dark)");

/** There is room for a panel beside the table. */
export const wide = media("(min-width: 1000px)");

/** A phone on its side, where the table takes the header's room too. */
export const short = media("(max-height: 460px)");

export const visible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  visible.value = !document.hidden;
});
