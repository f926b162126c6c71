import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { report } from "./notices";

interface Props {
  class?: string;
  label?: string;
  onClick(): Promise<unknown>;
  children: ComponentChildren;
}

/** A button that calls the server. It ignores clicks until the answer, and reports a refusal. */
export function Button({ class: className, label, onClick, children }: Props) {
  const [busy, setBusy] = useState(false);
  async function click() {
    if (busy) return;
    setBusy(true);
    await onClick().catch(report);
    setBusy(false);
  }
  return (
    <button type="button" class={className} aria-label={label} aria-busy={busy} onClick={click}>
      {children}
    </button>
  );
}
