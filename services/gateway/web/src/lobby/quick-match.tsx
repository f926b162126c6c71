import { useEffect, useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { follow } from "../api/follow";
import { reasonOf } from "../api/refusal";
import type { MatchProgress, Person } from "../gen/corazones/lobby/v1/lobby_pb";
import { list, t } from "../i18n";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Check } from "../ui/form";
import { Failure, Spinner } from "../ui/load";
import { chosenBotLevel, goToOwn, invite, sitDown } from "./actions";
import { InvitationCards, offersInDialog } from "./invitations";
import { mention } from "./people";

/** The search lasts while this dialog is open. */
export function QuickMatch({ onClose }: { onClose(): void }) {
  const [fillWithBots, setFillWithBots] = useState(false);
  const [progress, setProgress] = useState<MatchProgress>();
  const [error, setError] = useState<unknown>();

  useEffect(() => {
    const stop = new AbortController();
    follow(
      (options) => lobby.quickMatch({ fillWithBots, botLevel: chosenBotLevel() }, options),
      ({ content }) => {
        if (content.case === "progress") setProgress(content.value);
        if (content.case !== "table") return undefined;
        goToOwn(content.value);
        return "done";
      },
      stop.signal,
    )
      // A match may be made just as the stream breaks.
      .catch((refusal) => (reasonOf(refusal) === "ALREADY_SEATED" ? sitDown(lobby.getTable({})) : setError(refusal)))
      .catch(setError);
    return () => stop.abort();
  }, [fillWithBots]);

  useEffect(() => {
    offersInDialog.value = true;
    return () => {
      offersInDialog.value = false;
    };
  }, []);

  return (
    <Dialog title={t().quickMatch} onClose={onClose}>
      <InvitationCards inDialog />
      {error !== undefined ? (
        <Failure error={error} />
      ) : (
        <div class="searching">
          <Spinner />
          <p>{t().searching}</p>
          <p class="muted" role="status">
            {t().searchingCount(progress?.searchingCount ?? 1)}
          </p>
          {!!progress?.friends.length && <FriendsSearching friends={progress.friends} />}
          {progress?.penalty && <p class="muted">{t().leaverWait(Number(progress.penalty.seconds))}</p>}
          <Check label={t().botsAfterWait} checked={fillWithBots} onChange={() => setFillWithBots(!fillWithBots)} />
          {progress?.botsIn && <p class="muted">{t().botsIn(Number(progress.botsIn.seconds))}</p>}
        </div>
      )}
      <button type="button" onClick={onClose}>
        {t().cancel}
      </button>
    </Dialog>
  );
}

function FriendsSearching({ friends }: { friends: Person[] }) {
  async function inviteThem() {
    for (const { userId, name } of friends.slice(0, 3)) await invite(userId, name);
  }
  return (
    <div class="friends-searching">
      <p role="status">
        <strong>{t().friendsSearching(list(friends.map(mention)), friends.length)}</strong> {t().friendsNotMatched}
      </p>
      <Button class="primary" onClick={inviteThem}>
        {t().tableForFriends}
      </Button>
    </div>
  );
}
