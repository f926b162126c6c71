import { useState } from "preact/hooks";
import { amGuest, amProgram } from "../api/session";
import type { Rules } from "../gen/corazones/game/v1/game_pb";
import { t } from "../i18n";
import { Dialog } from "../ui/dialog";
import { Check, Form } from "../ui/form";
import { sitDown } from "./actions";
import { openTable } from "./open-table";
import { RulesFields, rulesFrom, TurnTimeChoice } from "./rules-form";
import { roomId } from "./view";

interface Props {
  /** What the form starts with. */
  rules?: Rules;
  onClose(): void;
}

export function NewTable({ rules, onClose }: Props) {
  const [seconds, setSeconds] = useState(30);
  const [untimed, setUntimed] = useState(true);
  function chooseClock(chosen: number) {
    setSeconds(chosen);
    setUntimed(false);
  }
  const open = (field: (name: string) => string) =>
    sitDown(
      openTable({
        roomId: roomId.value,
        private: !!field("private"),
        unrated: !field("rated"),
        allowPrograms: !!field("programs"),
        untimed,
        quietSpectators: !!field("quiet"),
        turnTime: { seconds: BigInt(seconds) },
        rules: rulesFrom(field),
      }),
    );
  return (
    <Dialog title={t().newTable} onClose={onClose}>
      <Form submit={t().openTable} onSubmit={open}>
        <div>
          <Check name="private" label={t().privateTable} />
          {!amProgram.value && <Check name="programs" label={t().programs.allow} />}
          {!amGuest.value && <Check name="rated" label={t().rated} defaultChecked />}
          <small>
            {amGuest.value ? t().guest.newTable : amProgram.value ? t().programs.ratedNeeds : t().ratedNeeds}
          </small>
        </div>
        <div>
          <TurnTimeChoice seconds={seconds} onChange={chooseClock} />
          <Check label={t().noClockAlone} checked={untimed} onChange={() => setUntimed(!untimed)} />
        </div>
        <Check name="quiet" label={t().spectators.quiet} defaultChecked />
        <RulesFields rules={rules} />
      </Form>
    </Dialog>
  );
}
