import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./button";
import { copy } from "./copy";

interface Props {
  label: string;
  value: string;
  /** It may be copied out by hand, so its letters must be told apart. */
  secret?: boolean;
  /** More buttons, beside Copy. */
  children?: ComponentChildren;
}

/** Text to take away, and the button that copies it. */
export function CopyField({ label, value, secret, children }: Props) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"textCopied" | "copyTextByHand">();
  async function take() {
    setOutcome(field.current && (await copy(field.current)) ? "textCopied" : "copyTextByHand");
  }
  return (
    <div class="field copy-field">
      <label for={id}>{label}</label>
      <input id={id} ref={field} class={secret ? "secret" : undefined} readOnly value={value} />
      <div class="actions">
        <Button onClick={take}>{t().copy}</Button>
        {children}
        <small class="up" role="status">
          {outcome && t()[outcome]}
        </small>
      </div>
    </div>
  );
}
