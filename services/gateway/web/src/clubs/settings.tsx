import { type Club, Role } from "../gen/corazones/club/v1/club_pb";
import { RulesFields, rulesFrom } from "../lobby/rules-form";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Form } from "../ui/form";
import { notify } from "../ui/notices";
import { clubs } from "./client";
import { DeleteClub } from "./delete";
import { ClubFields, clubFrom } from "./fields";
import { words } from "./words";

export function Settings({ club, onSaved }: { club: Club; onSaved(club?: Club): void }) {
  async function save(field: (name: string) => string) {
    onSaved((await clubs.updateClub({ clubId: club.id, ...clubFrom(field), rules: rulesFrom(field) })).club);
    notify(words().saved);
  }
  async function replaceCode() {
    if (!(await ask(words().newCode, words().newCodeMeans, words().newCode))) return;
    onSaved((await clubs.updateClub({ clubId: club.id, replaceCode: club.code })).club);
    notify(words().codeReplaced);
  }
  return (
    <div class="halves">
      <section class="panel">
        <h2>{words().tabs.settings}</h2>
        <Form submit={words().save} onSubmit={save}>
          <ClubFields club={club} />
          <div>
            <h3>{words().defaultRules}</h3>
            <small>{words().defaultRulesMean}</small>
          </div>
          <RulesFields rules={club.rules} />
        </Form>
      </section>
      <div class="column">
        <section class="panel">
          <div class="title-row">
            <h2>{words().code}</h2>
            <code>{club.code}</code>
          </div>
          <p>{words().newCodeMeans}</p>
          <Button onClick={replaceCode}>{words().newCode}</Button>
        </section>
        {club.ownRole === Role.OWNER && (
          <section class="panel">
            <h2>{words().deleteClub}</h2>
            <p>{words().deletingMeans}</p>
            <DeleteClub id={club.id} name={club.name} />
          </section>
        )}
      </div>
    </div>
  );
}
