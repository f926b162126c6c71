import "./welcome.css";
import { useState } from "preact/hooks";
import { isReturning, logIn, register } from "../api/entrance";
import { isClosed, needsCode, server, takesGuests } from "../api/server";
import { logoutCause } from "../api/session";
import { Fan } from "../cards/fan";
import { t } from "../i18n";
import { route } from "../router";
import { Check, Form } from "../ui/form";
import { Spinner } from "../ui/load";
import { CodeField, Credentials, NewOrKnown, registrationRefused, type Way } from "./entry-fields";
import { GuestEntry } from "./guest-entry";
import { RecoverForm } from "./recover-form";

interface Props {
  /** Why the page that was asked for takes a login. */
  because?: string;
}

/** Stands in for every page until somebody comes in. The route stays, so an invitation survives it. */
export function Welcome({ because }: Props) {
  const { name, notice } = server.value ?? {};
  const note = logoutCause.value ? t()[logoutCause.value] : because;
  return (
    <div class="welcome baize">
      <div class="pitch cloth">
        <Fan />
        <h1 dir="auto">{name || t().tagline}</h1>
        {notice ? (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a long notice scrolls, also by keyboard
          <p class="server-notice" tabIndex={0}>
            {notice}
          </p>
        ) : (
          <p>{t().pitch}</p>
        )}
      </div>
      <section class="panel">
        {note && (
          <p class="note plain" role="status">
            {note}
          </p>
        )}
        {route.value.page === "join" && <p class="note">{t().youAreInvited}</p>}
        {route.value.page === "club" && <p class="note">{t().front.invitedToClub}</p>}
        {server.value ? <Ways loginFirst={!!because || isReturning()} /> : <Spinner />}
      </section>
    </div>
  );
}

function Ways({ loginFirst }: { loginFirst: boolean }) {
  const [way, setWay] = useState<Way>(loginFirst ? "login" : "register");
  const [recovering, setRecovering] = useState(false);
  if (recovering) return <RecoverForm onBack={() => setRecovering(false)} />;
  const joining = way === "register" && !isClosed();
  const offersGuest = takesGuests() && logoutCause.value !== "banned" && route.value.page !== "club";
  return (
    <>
      {offersGuest && <GuestEntry showCode={joining} />}
      {!isClosed() && <NewOrKnown value={way} onChange={setWay} />}
      {/* One form for both, so that what was typed survives a change of mind. */}
      <Form
        submit={joining ? t().register : t().logIn}
        onSubmit={(field) =>
          joining
            ? register(field("username"), field("password"), !!field("program")).catch(registrationRefused)
            : logIn(field("username"), field("password"))
        }
      >
        {joining && needsCode() && !offersGuest && <CodeField />}
        <Credentials isNew={joining} />
        {joining && (
          <details>
            <summary>{t().programs.forAuthors}</summary>
            <Check name="program" label={t().programs.isForProgram} />
            <small>{t().programs.accountMeans}</small>
          </details>
        )}
      </Form>
      {!joining && (
        <button type="button" class="link" onClick={() => setRecovering(true)}>
          {t().recovery.forgot}
        </button>
      )}
      {isClosed() && <p class="muted">{t().reasons.REGISTRATION_CLOSED}</p>}
    </>
  );
}
