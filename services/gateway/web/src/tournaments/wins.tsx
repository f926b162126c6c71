import { dateOf } from "../i18n";
import { usePages } from "../ui/load";
import { tournaments } from "./client";
import { Row } from "./rows";
import { formatName, words } from "./words";

/** The tournaments that a player has won. It is nothing if there are none, or the server has no clubs. */
export function Wins({ userId }: { userId: string }) {
  const pages = usePages((pageToken) => tournaments.listWins({ userId, pageToken, pageSize: 5 }), userId, "wins");
  const wins = pages.value?.flatMap((page) => page.wins);
  if (!wins?.length) return null;
  return (
    <section class="panel">
      <h2>{words().wins}</h2>
      <ul class="rows history tournaments">
        {wins.map(({ tournamentId, name, format, playerCount, endTime }) => (
          <Row
            key={tournamentId}
            id={tournamentId}
            name={name}
            facts={[formatName(format), words().entrants(playerCount), dateOf(endTime)]}
          />
        ))}
      </ul>
      {pages.more}
    </section>
  );
}
