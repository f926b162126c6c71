import { useId, useRef, useState } from "preact/hooks";
import { linkToShare } from "../api/server";
import type { Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { Button } from "../ui/button";
import { copy } from "../ui/copy";
import { Icon } from "../ui/icon";
import { onDemand } from "../ui/on-demand";

const QrCode = onDemand(async () => (await import("../ui/qr-code")).QrCode);

export function InvitationLink({ table }: { table: Table }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  // Said here and not in a notice, which a dialog would cover.
  const [outcome, setOutcome] = useState<"copied" | "copyByHand">();
  const [scanning, setScanning] = useState(false);
  const link = linkToShare("join", table.id, table.code);
  async function share() {
    setOutcome(field.current && (await copy(field.current)) ? "copied" : "copyByHand");
  }
  return (
    <div class="field invitation-link">
      <label for={id}>{t().invitationLink}</label>
      <div class="inline">
        <input id={id} ref={field} readOnly value={link} />
        <Button onClick={share}>
          <Icon name="link" /> {t().copy}
        </Button>
        <button type="button" class="square" aria-expanded={scanning} onClick={() => setScanning(!scanning)}>
          <Icon name="qr" label={t().qrCode} />
        </button>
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
      {scanning && <QrCode link={link} />}
    </div>
  );
}
