// Picks one of a browser's tabs. Web Locks would do it, but not over plain http.
import { effect, signal } from "@preact/signals";
import { visible } from "../device";
import { load, onChange, save } from "../storage";

const key = "corazones.lastTab.v1";
const thisTab = Math.random();

/** This is the tab that was last in view, or took over from it when it closed. */
export const seenLast = signal(false);

function claim(): void {
  save(key, thisTab);
  seenLast.value = true;
}

// If several tabs claim a vacancy at once, each hears of the others' claims, and the last one stands.
function check(): void {
  const holder = load<number>(key);
  if (holder === undefined) claim();
  else seenLast.value = holder === thisTab;
}

onChange(key, check);
addEventListener("pageshow", check);
addEventListener("pagehide", () => {
  if (load(key) === thisTab) save(key, undefined);
});
effect(() => {
  if (visible.value) claim();
});
