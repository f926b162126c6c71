import { useState } from "preact/hooks";
import { isClosed, linkToShare, needsCode } from "../api/server";
import { t } from "../i18n";
import { CopyField } from "../ui/copy-field";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";

export function Share({ tableId }: { tableId: string }) {
  const [open, setOpen] = useState(false);
  const words = t().sharing;
  return (
    <>
      <button type="button" class="small" onClick={() => setOpen(true)}>
        <Icon name="link" /> {words.share}
      </button>
      {open && (
        <Dialog title={words.share} onClose={() => setOpen(false)}>
          <p>{isClosed() ? words.membersOnly : needsCode() ? words.withCode : words.anybody}</p>
          <CopyField label={words.link} value={linkToShare("game", tableId)} />
        </Dialog>
      )}
    </>
  );
}
