import { useEffect, useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { follow } from "../api/follow";
import { reasonOf } from "../api/refusal";
import type { MatchProgress } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { Dialog } from "../ui/dialog";
import { Check } from "../ui/form";
import { Failure, Spinner } from "../ui/load";
import { chosenBotLevel, goToOwn, sitDown } from "./actions";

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

  return (
    <Dialog title={t().quickMatch} onClose={onClose}>
      {error !== undefined ? (
        <Failure error={error} />
      ) : (
        <div class="searching">
          <Spinner />
          <p>{t().searching}</p>
          <p class="muted" role="status">
            {t().searchingCount(progress?.searchingCount ?? 1)}
          </p>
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
