import "./tournaments.css";
import { EntryState, type Tournament, TournamentState } from "../gen/corazones/tournament/v1/tournament_pb";
import { dateOf } from "../i18n";
import { link } from "../router";
import { Icon } from "../ui/icon";
import { isOver } from "./live";
import { formatName, words } from "./words";

/** Where a tournament is in its life, in a few words. */
export function stageOf({ state, round, rounds, startTime, endTime }: Tournament): string {
  if (state === TournamentState.OPEN) return startTime ? dateOf(startTime) : words().onWord;
  if (state === TournamentState.RUNNING) return words().roundOf(round, rounds);
  return `${state === TournamentState.FINISHED ? words().finished : words().cancelled} · ${dateOf(endTime)}`;
}

export function TournamentRows({ list }: { list: Tournament[] }) {
  return (
    <ul class="rows history tournaments">
      {list.map((each) => (
        <Row
          key={each.id}
          {...each}
          facts={[formatName(each.format), words().entrants(each.entrantCount), stageOf(each)]}
          tag={each.ownState === EntryState.ACTIVE && !isOver(each) ? words().entered : ""}
        />
      ))}
    </ul>
  );
}

export function Row({ id, name, facts, tag }: { id: string; name: string; facts: string[]; tag?: string }) {
  return (
    <li>
      <a href={link("tournament", id)}>
        <Icon name="trophy" />
        <span class="grows">
          <bdi class="name">{name}</bdi>
          <small>
            {tag && <strong class="up">{tag} · </strong>}
            {facts.join(" · ")}
          </small>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}

/** The front page's few lines. */
export function Upcoming({ list }: { list: Tournament[] }) {
  return (
    <section class="panel">
      <div class="title-row">
        <h2>{words().title}</h2>
        <a class="button small" href={link("tournaments")}>
          {words().all}
        </a>
      </div>
      <TournamentRows list={list} />
    </section>
  );
}
