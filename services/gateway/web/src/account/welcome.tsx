import "./welcome.css";
import { useState } from "preact/hooks";
import { metadataOf, reasonOf } from "../api/refusal";
import { enter, logoutCause } from "../api/session";
import { Fan } from "../cards/fan";
import { t } from "../i18n";
import { route } from "../router";
import { load, save } from "../storage";
import { Choice, Field, Form } from "../ui/form";

const returningKey = "corazones.returning.v1";

/** Stands in for every page until somebody logs in. The route stays, so an invitation survives it. */
export function Welcome() {
  const [how, setHow] = useState<"register" | "login">(load(returningKey) ? "login" : "register");
  const joining = how === "register";
  async function submit(field: (name: string) => string) {
    await enter(how, field("username"), field("password")).catch((error) => {
      if (metadataOf(error, "reserved")) throw () => t().nameIsReserved;
      throw joining && reasonOf(error) === "BAD_CREDENTIALS" ? () => t().registeredEarlier : error;
    });
    save(returningKey, true);
  }
  return (
    <div class="welcome baize">
      <div class="pitch cloth">
        <Fan />
        <h1>{t().tagline}</h1>
        <p>{t().pitch}</p>
      </div>
      <section class="panel">
        {logoutCause.value && (
          <p class="note plain" role="status">
            {t()[logoutCause.value]}
          </p>
        )}
        {route.value.page === "join" && <p class="note">{t().youAreInvited}</p>}
        <Choice
          legend={t().account}
          quiet
          options={[
            ["register", t().newHere],
            ["login", t().haveAccount],
          ]}
          value={how}
          onChange={setHow}
        />
        <Form submit={joining ? t().register : t().logIn} onSubmit={submit}>
          <Field
            name="username"
            label={t().username}
            autocomplete="username"
            help={joining ? t().usernameHelp : undefined}
          />
          <Field
            name="password"
            type="password"
            label={t().password}
            autocomplete={joining ? "new-password" : "current-password"}
            help={joining ? t().passwordHelp : undefined}
          />
        </Form>
      </section>
    </div>
  );
}
