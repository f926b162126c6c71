import { useId, useRef, useState } from "preact/hooks";
import { linkToShare } from "../api/server";
import type { Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { Button } from "../ui/button";
import { copy } from "../ui/copy";
import { Icon } from "../ui/icon";

export function InvitationLink({ table }: { table: Table }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  // Said here and not in a notice, which a dialog would cover.
  const [outcome, setOutcome] = useState<"copied" | "copyByHand">();
  async function share() {
    setOutcome(field.current && (await copy(field.current)) ? "copied" : "copyByHand");
  }
  return (
    <div class="field invitation-link">
      <label for={id}>{t().invitationLink}</label>
      <div class="inline">
        <input id={id} ref={field} readOnly value={linkToShare("join", table.id, table.code)} />
        <Button onClick={share}>
          <Icon name="link" /> {t().copy}
        </Button>
      </div>
      <div class="title-row">
        {table.code && (
          <small>
            {t().orTheCode} <code>{table.code}</code>
          </small>
        )}
        <small class="up" role="status">
          {outcome && t()[outcome]}
        </small>
      </div>
    </div>
  );
}
