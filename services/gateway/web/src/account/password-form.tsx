import { useRef } from "preact/hooks";
import { accounts } from "../api/clients";
import { isTransient, reasonOf } from "../api/refusal";
import { newRequestId } from "../api/request-id";
import { myName } from "../api/session";
import { t } from "../i18n";
import { Field, Form } from "../ui/form";
import { notify } from "../ui/notices";

export function PasswordForm({ onChanged }: { onChanged(): void }) {
  /** The last change that got no answer, and so may have been made. */
  const unanswered = useRef<{ currentPassword: string; newPassword: string; requestId: string } | undefined>(undefined);

  async function change(field: (name: string) => string) {
    const [currentPassword, newPassword, earlier] = [field("current"), field("new"), unanswered.current];
    const isRepeat = earlier?.currentPassword === currentPassword && earlier.newPassword === newPassword;
    const request = isRepeat ? earlier : { currentPassword, newPassword, requestId: newRequestId() };
    try {
      await accounts.changePassword(request);
    } catch (error) {
      if (isTransient(error)) unanswered.current = request;
      if (reasonOf(error) !== "BAD_CREDENTIALS") throw error;
      throw () => (earlier && !isRepeat ? `${t().wrongPassword} ${t().passwordMayHaveChanged}` : t().wrongPassword);
    }
    unanswered.current = undefined;
    notify(t().passwordChanged);
    onChanged();
  }

  return (
    <Form submit={t().changePassword} onSubmit={change}>
      {/* Tells a password manager whose password changes. */}
      <input hidden readOnly autocomplete="username" value={myName.value} />
      <Field name="current" type="password" label={t().currentPassword} autocomplete="current-password" />
      <Field name="new" type="password" label={t().newPassword} autocomplete="new-password" help={t().passwordHelp} />
    </Form>
  );
}
