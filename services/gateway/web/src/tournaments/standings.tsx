import type { ComponentChildren } from "preact";
import { myId } from "../api/session";
import {
  Format,
  type ListStandingsResponse,
  type Standing,
  TournamentState,
} from "../gen/corazones/tournament/v1/tournament_pb";
import { figure, language, t } from "../i18n";
import { Place } from "../records/standings";
import { Button } from "../ui/button";
import { download } from "../ui/download";
import { type Loading, Pending } from "../ui/load";
import { Name } from "../ui/name";
import { tournaments } from "./client";
import { isOver, isRoundOver, type Live } from "./live";
import { RemoveButton } from "./organise";
import { percent, words } from "./words";

interface Props {
  live: Live;
  pages: Loading<ListStandingsResponse[]> & { more: ComponentChildren };
}

/** The entrants, best first, with the viewer's own line at the end if it is on a later page. */
export function Standings({ live, pages }: Props) {
  const { id, format, state, round, callerOrganises } = live.tournament;
  const listed = pages.value?.flatMap((page) => page.standings) ?? [];
  const own = pages.value?.[0]?.own;
  const rows = own && !listed.some(({ userId }) => userId === own.userId) ? [...listed, own] : listed;
  const roundInPlay = state === TournamentState.RUNNING && !isRoundOver(live.tournament, round);
  // Until a game counts, everybody shares the first place.
  const scored = rows.some(({ roundsPlayed, score }) => roundsPlayed > 0 || (format !== Format.KNOCKOUT && score > 0));
  const removable = callerOrganises && !isOver(live.tournament);
  async function save() {
    const { csv } = await tournaments.exportStandings({ tournamentId: id });
    download(`standings-${id}.csv`, [csv]);
  }
  return (
    <section class="panel" aria-label={words().standings}>
      <div class="title-row">
        <h2>{words().standings}</h2>
        {rows.length > 0 && (
          <Button class="small" onClick={save}>
            {words().csv}
          </Button>
        )}
      </div>
      <Pending of={pages} />
      {pages.value && rows.length === 0 && <p class="empty">{words().noEntrants}</p>}
      {rows.length > 0 && (
        <table class="ranking">
          <thead>
            <tr>
              {scored && <th scope="col">#</th>}
              <th scope="col" class="leading">
                {t().player}
              </th>
              {scored && <th scope="col">{words().scores[format - 1]}</th>}
              {removable && <td />}
            </tr>
          </thead>
          <tbody>
            {rows.map((standing, i) => (
              <Line key={standing.userId || i} standing={standing} format={format} scored={scored}>
                {removable && <td>{standing.userId && <RemoveButton live={live} entrant={standing} />}</td>}
              </Line>
            ))}
          </tbody>
        </table>
      )}
      {pages.more}
      {format === Format.DUPLICATE && roundInPlay && <small>{words().countsWhenOver}</small>}
    </section>
  );
}

function Line(props: { standing: Standing; format: Format; scored: boolean; children: ComponentChildren }) {
  const { standing, format, scored, children } = props;
  const { userId, place, score, roundsPlayed, cardPoints, state } = standing;
  const facts = [scored && words().played(roundsPlayed, figure(cardPoints)), words().states[state - 1]];
  return (
    <tr data-own={userId === myId.value}>
      {scored && (
        <td>
          <Place place={place} />
        </td>
      )}
      <th scope="row" class="leading">
        <Name {...standing} />
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </th>
      {scored && (
        <td>
          <strong>{format === Format.DUPLICATE ? percent(score) : score.toLocaleString(language.value)}</strong>
        </td>
      )}
      {children}
    </tr>
  );
}
