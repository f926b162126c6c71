import "./tournaments.css";
import { type ListStandingsResponse, TournamentState } from "../gen/corazones/tournament/v1/tournament_pb";
import { language } from "../i18n";
import { seatedAt } from "../lobby/view";
import { clockTime, useTimeLeft } from "../ui/time";
import type { Live } from "./live";
import { ownPartIn, progressOf } from "./situation";
import { words } from "./words";

const hour = 3_600_000;

/** What is happening, to everybody and to the viewer, and how long it is until the next thing does. */
export function Status({ live: { tournament, local }, top }: { live: Live; top?: ListStandingsResponse }) {
  const { id, state, round, startTime, nextRoundTime } = tournament;
  const own = ownPartIn(tournament, top?.own, seatedAt.value?.occasion?.tournamentId === id);
  const open = state === TournamentState.OPEN;
  const next = open ? startTime : state === TournamentState.RUNNING && nextRoundTime;
  return (
    <>
      <div class="situation" role="status">
        <strong>{progressOf(tournament, top)}</strong>
        {own && <p>{own}</p>}
      </div>
      {next && (
        <p>
          {open ? words().startsIn : words().roundIn(round + 1)} <TimeLeft until={local(next)} />
        </p>
      )}
    </>
  );
}

function TimeLeft({ until }: { until: number }) {
  const left = useTimeLeft(until);
  const amount = (count: number, unit: string) =>
    Math.floor(count).toLocaleString(language.value, { style: "unit", unit, unitDisplay: "long" });
  const hours = left / hour;
  const long =
    hours >= 24
      ? `${amount(hours / 24, "day")} ${amount(hours % 24, "hour")}`
      : `${amount(hours, "hour")} ${amount((hours % 1) * 60, "minute")}`;
  return (
    <span class="figure" role="timer" aria-live="off">
      {hours < 1 ? clockTime(left) : long}
    </span>
  );
}
