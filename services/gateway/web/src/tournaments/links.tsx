import "./tournaments.css";
import type { Tournament } from "../gen/corazones/tournament/v1/tournament_pb";
import { t } from "../i18n";
import { link } from "../router";
import { words } from "./words";

export function RoundLink({ tournament, round }: { tournament: Tournament; round: number }) {
  return (
    <a class="round-link" href={link("tournament", tournament.id)}>
      <bdi>{tournament.name}</bdi> <span>{words().roundOf(round, tournament.rounds)}</span>
    </a>
  );
}

/** A link to the comparison of each hand of a duplicate round. */
export function HandLinks({ tournament, round, current }: { tournament: Tournament; round: number; current?: number }) {
  const hands = Array.from({ length: tournament.rules?.handCount ?? 0 }, (_, i) => i + 1);
  return (
    <nav class="tabs" aria-label={words().compare.title}>
      {hands.map((hand) => (
        <a
          key={hand}
          href={link("compare", `${tournament.id}.${round}.${hand}`)}
          aria-current={hand === current && "page"}
        >
          {t().handNumber(hand)}
        </a>
      ))}
    </nav>
  );
}
