import "./renamed.css";
import { signal } from "@preact/signals";
import { isolate, t } from "../i18n";
import { load, onChange, save } from "../storage";
import { Icon } from "../ui/icon";
import { ownAccount } from "./standing";

const key = "corazones.knownRename.v1";

/** The new name that the player has already been told of. */
const known = signal(load<string>(key));
onChange(key, () => {
  known.value = load(key);
});

/** Tells the player that a moderator has renamed them, until they dismiss it. */
export function RenameNotice() {
  const { user, formerUsername } = ownAccount.value ?? {};
  function dismiss() {
    known.value = user?.username;
    save(key, known.value);
  }
  return (
    <div aria-live="polite">
      {user && formerUsername && known.value !== user.username && (
        <div class="renamed">
          <p>{t().renamedTo(isolate(user.username), isolate(formerUsername))}</p>
          <button type="button" class="plain" onClick={dismiss}>
            <Icon name="close" label={t().close} />
          </button>
        </div>
      )}
    </div>
  );
}
