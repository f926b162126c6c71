import { Field, Form } from "../../ui/form";
import { proposal } from "./acts";
import { words } from "./words";

/** Ends a table that somebody has named outside a report. */
export function Tables() {
  async function propose(field: (name: string) => string) {
    const typed = field("table").trim();
    const id = typed.match(/(?:^|#\/(?:join|table|game)\/)([\w-]+)(?:\?|$)/)?.[1];
    if (!id) throw () => words().notATable;
    proposal.value = { act: "endTable", id };
  }
  return (
    <section class="panel">
      <Form submit={words().acts.endTable.verb} look="danger" onSubmit={propose}>
        <Field name="table" label={words().tableLink} help={words().tableLinkHelp} autocomplete="off" />
      </Form>
    </section>
  );
}
