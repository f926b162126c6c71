import { useRef } from "preact/hooks";
import { recover } from "../api/entrance";
import { isTransient, reasonOf } from "../api/refusal";
import { t } from "../i18n";
import { Field, Form } from "../ui/form";

export function RecoverForm({ onBack }: { onBack(): void }) {
  /** A try got no answer, and so may have used up the code. */
  const unanswered = useRef(false);
  const words = t().recovery;
  const submit = (field: (name: string) => string) =>
    recover(field("username"), field("code"), field("password")).catch((error) => {
      unanswered.current ||= isTransient(error);
      throw unanswered.current && reasonOf(error) === "BAD_RECOVERY_CODE" ? () => t().recovery.mayHaveWorked : error;
    });
  return (
    <>
      <h2>{words.forgot}</h2>
      <p class="muted">{words.howTo}</p>
      <Form submit={words.recover} onSubmit={submit}>
        <Field name="username" label={t().username} autocomplete="username" autofocus />
        <Field name="code" label={words.code} autocomplete="off" />
        <Field
          name="password"
          type="password"
          label={t().newPassword}
          autocomplete="new-password"
          help={t().passwordHelp}
        />
      </Form>
      <button type="button" class="link" onClick={onBack}>
        {words.back}
      </button>
    </>
  );
}
