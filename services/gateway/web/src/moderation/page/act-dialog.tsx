import { useEffect, useState } from "preact/hooks";
import { isolate, language } from "../../i18n";
import { TableDialog } from "../../table/dialog";
import { Choice, Field, Form } from "../../ui/form";
import { notify } from "../../ui/notices";
import { actsDone } from "../open-reports";
import { acts, day, hour, type Proposal, proposal } from "./acts";
import { words } from "./words";

function close(): void {
  proposal.value = undefined;
}

/** Says what the proposed act means, and does it once that is confirmed. */
export function ActDialog() {
  useEffect(() => close, []);
  if (!proposal.value) return null;
  const { act, name } = proposal.value;
  const { verb, means } = words().acts[act];
  return (
    <TableDialog title={name ? `${verb}: ${isolate(name)}` : verb} onClose={close}>
      <p>{means}</p>
      <ActForm {...proposal.value} />
    </TableDialog>
  );
}

function ActForm({ act, id }: Proposal) {
  const { perform, durations, grave } = acts[act];
  const [seconds, setSeconds] = useState(durations?.[1] ?? 0);
  const { verb, done } = words().acts[act];
  async function submit(field: (name: string) => string) {
    await perform(id, { seconds, reason: field("reason").trim(), newUsername: field("newName").trim() });
    close();
    notify(done);
    actsDone.value++;
  }
  return (
    <Form submit={verb} look={grave ? "danger" : "primary"} onSubmit={submit}>
      {durations && (
        <Choice
          legend={words().duration}
          options={durations.map((each) => [each, inWords(each)] as const)}
          value={seconds}
          onChange={setSeconds}
        />
      )}
      {act === "rename" && (
        <Field name="newName" label={words().newName} help={words().newNameHelp} required={false} autocomplete="off" />
      )}
      <Field
        name="reason"
        label={words().reason}
        help={words().reasonHelp}
        required={false}
        maxLength={200}
        autocapitalize="sentences"
        dir="auto"
      />
    </Form>
  );
}

function inWords(seconds: number): string {
  if (!seconds) return words().untilLifted;
  const [count, unit] = seconds < day ? [seconds / hour, "hour"] : [seconds / day, "day"];
  return count.toLocaleString(language.value, { style: "unit", unit, unitDisplay: "long" });
}
