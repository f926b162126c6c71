import "./form.css";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { explain, t } from "../i18n";

interface FormProps {
  submit: string;
  /** The button's classes. */
  look?: string;
  /** It may reject with a function that gives a sentence, which then follows a change of language. */
  onSubmit(field: (name: string) => string): Promise<unknown>;
  children: ComponentChildren;
}

// In a long dialog the button stays in view, and the place above it may not be.
function showBesideButton(refusal: HTMLElement | null): void {
  if (refusal?.closest("dialog")) refusal.scrollIntoView({ block: "center" });
}

/** A form that shows a refusal beside its button, and keeps what was typed until it succeeds. */
export function Form({ submit, look = "primary", onSubmit, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<{ error: unknown }>();
  async function send(form: HTMLFormElement) {
    const data = new FormData(form);
    setBusy(true);
    setFailure(undefined);
    await onSubmit((name) => String(data.get(name) ?? "")).then(
      () => form.reset(),
      (error) => setFailure({ error }),
    );
    setBusy(false);
  }
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void send(event.currentTarget);
      }}
    >
      {children}
      {failure && (
        <p class="error" role="alert" ref={showBesideButton}>
          {typeof failure.error === "function" ? failure.error() : explain(failure.error)}
        </p>
      )}
      <button type="submit" class={look} aria-busy={busy}>
        {submit}
      </button>
    </form>
  );
}

type TextAttributes = Omit<InputHTMLAttributes, "type" | "role" | "list">;

type FieldProps = {
  label: string;
  help?: string;
  type?: "password" | "number" | "date" | "datetime-local";
} & TextAttributes;

export function Field({ label, help, type, ...input }: FieldProps) {
  const id = useId();
  const attributes: TextAttributes = {
    id,
    required: true,
    autocapitalize: "off",
    spellcheck: false,
    "aria-describedby": help && `${id}-help`,
    ...input,
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {type === "password" ? (
        <PasswordInput {...attributes} />
      ) : (
        <input {...attributes} {...(type ? { type } : { type: "text" })} />
      )}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

/** A password that can be shown while it is typed. It is hidden again once its form has succeeded. */
function PasswordInput(attributes: TextAttributes) {
  const [shown, setShown] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const [form, hide] = [toggle.current?.form, () => setShown(false)];
    form?.addEventListener("reset", hide);
    return () => form?.removeEventListener("reset", hide);
  }, []);
  return (
    <div class="inline">
      <input {...attributes} {...(shown ? { type: "text" } : { type: "password" })} />
      <button
        type="button"
        class="small reveal"
        ref={toggle}
        aria-controls={attributes.id}
        // The focus stays in the field, so that a phone keeps its keyboard up.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => setShown(!shown)}
      >
        {shown ? t().hidePassword : t().showPassword}
        <span class="sr-only"> {t().password.toLowerCase()}</span>
      </button>
    </div>
  );
}

type CheckProps = { label: string } & Pick<InputHTMLAttributes, "name" | "checked" | "defaultChecked" | "onChange">;

export function Check({ label, ...input }: CheckProps) {
  return (
    <label class="check">
      <input {...input} type="checkbox" /> {label}
    </label>
  );
}

interface ChoiceProps<Value> {
  legend: string;
  /** The legend is for screen readers only. */
  quiet?: boolean;
  options: readonly (readonly [NoInfer<Value>, string])[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** One of a few, as a row of segments. */
export function Choice<Value>({ legend, quiet, options, value, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={quiet ? "sr-only" : undefined}>{legend}</legend>
      <div>
        {options.map(([option, label]) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              defaultChecked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
