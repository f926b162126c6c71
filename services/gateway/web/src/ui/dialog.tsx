import "./dialog.css";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { Icon } from "./icon";

interface Props {
  title: string;
  /** Stays in view with the title while the rest scrolls. */
  banner?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, banner, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onCancel={onClose}
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
    >
      <div>
        <div class="dialog-head">
          <div class="title-row">
            <h2 id={id}>{title}</h2>
            <button type="button" class="plain" onClick={onClose}>
              <Icon name="close" label={t().close} />
            </button>
          </div>
          {banner}
        </div>
        {children}
      </div>
    </dialog>
  );
}

const question = signal<{ title: string; text: string; yes: string; answer(yes: boolean): void } | undefined>(
  undefined,
);

/** Asks before something that cannot be undone. */
export function ask(title: string, text: string, yes: string): Promise<boolean> {
  return new Promise((resolve) => {
    question.value = {
      title,
      text,
      yes,
      answer(agreed) {
        question.value = undefined;
        resolve(agreed);
      },
    };
  });
}

export function Question() {
  if (!question.value) return null;
  const { title, text, yes, answer } = question.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>{text}</p>
      <div class="actions">
        <button type="button" class="primary" onClick={() => answer(true)}>
          {yes}
        </button>
        <button type="button" onClick={() => answer(false)}>
          {t().cancel}
        </button>
      </div>
    </Dialog>
  );
}
