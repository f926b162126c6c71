// What the front page shares with the dialog in which a guest registers.

import { metadataOf, reasonOf } from "../api/refusal";
import { knownCode, rememberCode } from "../api/server";
import { t } from "../i18n";
import { route } from "../router";
import { Choice, Field } from "../ui/form";

export type Way = "register" | "login";

export function NewOrKnown({ value, onChange }: { value: Way; onChange(way: Way): void }) {
  return (
    <Choice
      legend={t().account}
      quiet
      options={[
        ["register", t().newHere],
        ["login", t().haveAccount],
      ]}
      value={value}
      onChange={onChange}
    />
  );
}

export function Credentials({ isNew }: { isNew: boolean }) {
  return (
    <>
      <Field name="username" label={t().username} autocomplete="username" help={isNew ? t().usernameHelp : undefined} />
      <Field
        name="password"
        type="password"
        label={t().password}
        autocomplete={isNew ? "new-password" : "current-password"}
        help={isNew ? t().passwordHelp : undefined}
      />
    </>
  );
}

export function CodeField() {
  return (
    <Field
      label={t().front.code}
      help={route.value.key ? undefined : t().front.codeHelp}
      autocomplete="off"
      required={false}
      value={knownCode.value}
      onInput={(event) => rememberCode(event.currentTarget.value)}
    />
  );
}

/** Throws a refusal of Register, as a sentence of its own where its reason would mislead. */
export function registrationRefused(error: unknown): never {
  if (metadataOf(error, "reserved")) throw () => t().nameIsReserved;
  throw reasonOf(error) === "BAD_CREDENTIALS" ? () => t().registeredEarlier : error;
}
