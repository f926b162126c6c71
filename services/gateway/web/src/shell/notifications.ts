// The system's notifications, for what awaits an answer while no tab is in view. static/worker.js shows them.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { visible } from "../device";
import { choose, settings } from "../settings";
import { load, save } from "../storage";

export interface Call {
  /** The same in every tab, and for this one event only. */
  tag: string;
  title: string;
}

declare const trustedTypes: { createPolicy(name: string, rules: object): { createScriptURL(url: string): string } };

const toldKey = "corazones.notified.v1";
const toldKept = 20;

/** Every tab in view shares this lock. So whoever has it alone knows that none is, and that no other is notifying. */
const inView = "corazones.inView";

/** Why this page cannot notify, whatever the player allows. */
export const obstacle = !isSecureContext
  ? "insecure"
  : "Notification" in window && "serviceWorker" in navigator
    ? undefined
    : "unsupported";

const isGranted = () => !obstacle && Notification.permission === "granted";
const granted = signal(isGranted());

export const notifying = computed(() => granted.value && settings.value.notifications === "on");

/** Browsers ask for permission only during a click. It says whether they gave it. */
export async function switchOn(): Promise<boolean> {
  granted.value = (await Notification.requestPermission()) === "granted";
  if (granted.value) choose("notifications", "on");
  return granted.value;
}

let registered: Promise<unknown> | undefined;

async function tellWorker(message: Partial<Call> & { url?: string }): Promise<void> {
  registered ??= navigator.serviceWorker.register(workerAddress());
  await registered;
  (await navigator.serviceWorker.ready).active?.postMessage(message);
}

/** The page's policy takes a script's address only from this Trusted Types policy, which knows no other. */
function workerAddress(): string {
  const createScriptURL = () => "worker.js";
  if (typeof trustedTypes === "undefined") return createScriptURL();
  return trustedTypes.createPolicy("worker", { createScriptURL }).createScriptURL("");
}

// A wait that is called off rejects, and so does a worker that cannot be fetched. The tab's title calls the player anyway.
const ignore = () => {};

/** Notifies of one call as soon as no tab is in view, unless another tab has. It returns the way to withdraw it. */
function raise({ tag, title }: Call): () => void {
  const over = new AbortController();
  async function show() {
    const told = load<string[]>(toldKey) ?? [];
    if (told.includes(tag) || over.signal.aborted) return;
    save(toldKey, [...told, tag].slice(-toldKept));
    over.signal.addEventListener("abort", () => tellWorker({ tag }).catch(ignore));
    await tellWorker({ tag, title, url: location.href });
  }
  navigator.locks.request(inView, { signal: over.signal }, show).catch(ignore);
  return () => over.abort();
}

export function notifyOf(calls: ReadonlySignal<Call[]>): void {
  effect(() => {
    // The permission may have been changed in another tab, or in the browser's settings.
    void [visible.value, settings.value];
    granted.value = isGranted();
  });
  effect(() => {
    if (!notifying.value || !visible.value) return;
    tellWorker({}).catch(ignore);
    let release = ignore;
    const hidden = new Promise<void>((resolve) => {
      release = resolve;
    });
    void navigator.locks.request(inView, { mode: "shared" }, () => hidden);
    return release;
  });
  const raised = new Map<string, () => void>();
  effect(() => {
    const open = notifying.value && !visible.value ? calls.value : [];
    for (const [tag, withdraw] of raised) {
      if (open.some((call) => call.tag === tag)) continue;
      withdraw();
      raised.delete(tag);
    }
    for (const call of open) if (!raised.has(call.tag)) raised.set(call.tag, raise(call));
  });
}
