// What a game's record says of the tournament that it was part of.

import { reasonOf } from "../api/refusal";
import { myId } from "../api/session";
import type { Occasion } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { t } from "../i18n";
import { Pending, useLoad } from "../ui/load";
import { tournaments } from "./client";
import { RoundLink } from "./links";
import { useTournamentOnce } from "./live";
import { RoundProof } from "./proof";
import { words } from "./words";

/** To somebody who may not see the tournament, it says only that there was one. */
export function PartOfTournament({ occasion }: { occasion: Occasion }) {
  return myId.value ? <Named occasion={occasion} /> : <p>{t().tournamentRound(occasion.round)}</p>;
}

function Named({ occasion }: { occasion: Occasion }) {
  const tournament = useTournamentOnce(occasion.tournamentId).value;
  return (
    <p class="tournaments">
      {tournament ? <RoundLink tournament={tournament} round={occasion.round} /> : t().tournamentRound(occasion.round)}
    </p>
  );
}

/** The second half of a duplicate game's deal check: where its seed came from. */
export function RoundOfGame({ game: { occasion, seed, tableId } }: { game: Game }) {
  const loading = useLoad(
    (signal) => tournaments.getRound({ tournamentId: occasion?.tournamentId, round: occasion?.round }, { signal }),
    tableId,
  );
  const round = loading.value?.round;
  if (!round) return reasonOf(loading.error) === "NO_SUCH_TOURNAMENT" ? null : <Pending of={loading} />;
  if (round.secret.length === 0) return null;
  return (
    <>
      <h3>{words().round(round.number)}</h3>
      <RoundProof round={round} gameSeed={seed} />
    </>
  );
}
