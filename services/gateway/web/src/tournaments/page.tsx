import "./tournaments.css";
import { useState } from "preact/hooks";
import { linkToShare } from "../api/server";
import { Format, type Tournament } from "../gen/corazones/tournament/v1/tournament_pb";
import { t } from "../i18n";
import { Terms, turnTime } from "../lobby/terms";
import { link } from "../router";
import { millisecondsOf } from "../table/state";
import { CopyField } from "../ui/copy-field";
import { Dialog } from "../ui/dialog";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { Failure, Spinner, usePages } from "../ui/load";
import { Name } from "../ui/name";
import { tournaments } from "./client";
import { Entry } from "./entry";
import { mostEntrants } from "./limits";
import { type Live, useRenewal, useTournament } from "./live";
import { Organise } from "./organise";
import { Rounds } from "./rounds";
import { stageOf } from "./rows";
import { Standings } from "./standings";
import { Status } from "./status";
import { formatName, words } from "./words";

export function TournamentPage({ id }: { id: string }) {
  const { value: live, error, reload } = useTournament(id);
  if (live) return <Page live={live} />;
  if (error === undefined) return <Spinner />;
  return (
    <Failure error={error} retry={reload}>
      <a class="button" href={link("tournaments")}>
        {words().all}
      </a>
    </Failure>
  );
}

function Page({ live }: { live: Live }) {
  const { tournament } = live;
  const standings = usePages((pageToken) => tournaments.listStandings({ tournamentId: tournament.id, pageToken }));
  useRenewal(standings, live.version);
  return (
    <div class="page tournaments">
      <div>
        <Heading>
          <bdi>{tournament.name}</bdi>
        </Heading>
        <div class="title-row">
          <small class="grows">
            {formatName(tournament.format)} · {stageOf(tournament)}
          </small>
          <Share tournament={tournament} />
        </div>
      </div>
      <div class="halves">
        <div class="column">
          <section class="panel">
            <Status live={live} top={standings.value?.[0]} />
            <Entry live={live} />
            <Organise live={live} />
          </section>
          <Standings live={live} pages={standings} />
        </div>
        <div class="column">
          {tournament.round > 0 && <Rounds live={live} />}
          <About tournament={tournament} />
        </div>
      </div>
    </div>
  );
}

function About({ tournament }: { tournament: Tournament }) {
  const { format, rounds, round, entrantCount, maxEntrants, organiser, clubId, nextTournamentId } = tournament;
  const say = words();
  const breakSeconds = millisecondsOf(tournament.breakTime) / 1000;
  const facts = [
    (format !== Format.KNOCKOUT || round > 0) && say.roundCount(rounds),
    maxEntrants < mostEntrants ? say.entrantsOf(entrantCount, maxEntrants) : say.entrants(entrantCount),
    breakSeconds ? say.breakOf(turnTime(breakSeconds)) : say.noBreak,
    tournament.weekly && say.everyWeek,
  ];
  return (
    <section class="panel">
      <h2>{formatName(format)}</h2>
      <p>{say.formatsExplained[format - 1]}</p>
      <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      <Terms {...tournament} rated={false} seconds={millisecondsOf(tournament.turnTime) / 1000} />
      {organiser && (
        <p>
          {say.organiser}: <Name {...organiser} />
        </p>
      )}
      <div class="actions">
        <a class="button small" href={clubId ? link("club", clubId) : link("tournaments")}>
          {clubId ? say.toClub : say.all}
        </a>
        {nextTournamentId && (
          <a class="button small" href={link("tournament", nextTournamentId)}>
            {say.nextWeek}
          </a>
        )}
      </div>
    </section>
  );
}

function Share({ tournament: { id, clubId } }: { tournament: Tournament }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="small" onClick={() => setOpen(true)}>
        <Icon name="link" /> {t().sharing.share}
      </button>
      {open && (
        <Dialog title={t().sharing.share} onClose={() => setOpen(false)}>
          {clubId && <p>{words().linkForMembers}</p>}
          <CopyField label={words().link} value={linkToShare("tournament", id)} />
        </Dialog>
      )}
    </>
  );
}
