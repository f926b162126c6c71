import { ratings } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { t } from "../i18n";
import { go, link } from "../router";
import { Failure, Spinner, useLoad } from "../ui/load";
import { restartFeed } from "./current";
import { witnessOf } from "./witness";

/** A table that the server will not show. If that is because its game is long over, this gives way to the replay. */
export function Gone({ tableId, refusal }: { tableId: string; refusal: unknown }) {
  const closed = reasonOf(refusal) === "NO_SUCH_TABLE";
  const { error } = useLoad(async (signal) => {
    if (!closed) return;
    // A tournament's game may be sealed still, and its tournament's page says what there is to see.
    const tournamentId = witnessOf(tableId)?.tournamentId;
    if (!tournamentId) await ratings.getGame({ tableId }, { signal });
    if (!signal.aborted) go(tournamentId ? link("tournament", tournamentId) : link("game", tableId), { replace: true });
  }, tableId);
  if (closed && error === undefined) return <Spinner />;

  const noRecord = ["NO_SUCH_GAME", "BAD_REQUEST"].includes(reasonOf(error));
  return (
    <Failure error={closed && !noRecord ? error : refusal} retry={noRecord ? undefined : restartFeed}>
      <a class="button" href={link()}>
        {t().toLobby}
      </a>
    </Failure>
  );
}
