import { effect, untracked } from "@preact/signals";
import { amGuest, myId, myName } from "../api/session";
import { isolate, t } from "../i18n";
import { notify } from "../ui/notices";

/** Tells a member whose name changes under them that a moderator has changed it. */
export function tellOfRenaming(): void {
  let last = { id: "", name: "", guest: false };
  effect(() => {
    const now = { id: myId.value, name: myName.value, guest: amGuest.value };
    if (now.id === last.id && now.name !== last.name && !last.guest) {
      untracked(() => notify(t().renamedTo(isolate(now.name))));
    }
    last = now;
  });
}
