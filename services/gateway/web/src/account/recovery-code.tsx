import { useState } from "preact/hooks";
import { myName, setUnsavedCode, unsavedCode } from "../api/session";
import { t } from "../i18n";
import { route } from "../router";
import { TableDialog } from "../table/dialog";
import { CopyField } from "../ui/copy-field";
import { download } from "../ui/download";

/**
 * Shows a new recovery code until its owner says that they have saved it. Closing the dialog leaves a bar that opens
 * it again, and somebody who is on their way to a table gets only that bar.
 */
export function RecoveryCode() {
  const code = unsavedCode.value;
  return code ? <Unsaved key={code} code={code} /> : null;
}

function Unsaved({ code }: { code: string }) {
  const [open, setOpen] = useState(!["join", "table"].includes(route.peek().page));
  const words = t().recovery;
  const file = () => words.file(myName.value, new URL(".", location.href).href, code);
  return (
    <>
      <button type="button" class="reminder quiet" onClick={() => setOpen(true)}>
        <u>{words.saveIt}</u>
      </button>
      {open && (
        <TableDialog title={words.yourCode} onClose={() => setOpen(false)}>
          <p>{words.means}</p>
          <CopyField label={words.code} value={code} secret>
            <button type="button" onClick={() => download("corazones-recovery-code.txt", [file()])}>
              {words.download}
            </button>
          </CopyField>
          <div class="actions">
            <button type="button" class="primary" onClick={() => setUnsavedCode(undefined)}>
              {words.saved}
            </button>
            <button type="button" onClick={() => setOpen(false)}>
              {t().offer.later}
            </button>
          </div>
        </TableDialog>
      )}
    </>
  );
}
