import { isolate } from "../i18n";
import { goAfter, link } from "../router";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { notify } from "../ui/notices";
import { clubs } from "./client";
import { words } from "./words";

/** For a club's owner, and for moderators. */
export function DeleteClub({ id, name }: { id: string; name: string }) {
  async function remove() {
    if (!(await ask(words().deleteName(isolate(name)), words().deletingMeans, words().deleteClub))) return;
    await goAfter(clubs.deleteClub({ clubId: id }), () => link("clubs"), { replace: true });
    notify(words().deleted(isolate(name)));
  }
  return (
    <Button class="danger" onClick={remove}>
      {words().deleteClub}
    </Button>
  );
}
