import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useRef, useState } from "preact/hooks";
import { follow } from "../api/follow";
import { visible } from "../device";
import { type Tournament, TournamentState } from "../gen/corazones/tournament/v1/tournament_pb";
import { type Loading, useLoad } from "../ui/load";
import { tournaments } from "./client";

export const isOver = ({ state }: Tournament): boolean =>
  state === TournamentState.FINISHED || state === TournamentState.CANCELLED;

/** Whether one of its rounds has ended at every table. */
export const isRoundOver = (tournament: Tournament, round: number): boolean =>
  round < tournament.round || !!tournament.nextRoundTime || isOver(tournament);

export interface Live {
  tournament: Tournament;
  /** Rises whenever its standings or its tables may have changed. */
  version: number;
  /** One of its times, in milliseconds by this device's clock. */
  local(time: Timestamp): number;
  /** Waits for a call that changes it, and shows the answer without waiting for the stream. */
  change(call: Promise<{ tournament?: Tournament }>): Promise<void>;
}

/** A tournament as it was when asked for, which takes no connection. It is asked for again when the version rises. */
export const useTournamentOnce = (id: string, version = 0) =>
  useLoad(
    async (signal) => (await tournaments.getTournament({ tournamentId: id }, { signal })).tournament,
    id,
    version,
  );

/** A tournament, which is followed for as long as it goes on and the tab is in view. */
export function useTournament(id: string): Loading<Live> {
  const loading = useTournamentOnce(id);
  const [refusal, setRefusal] = useState<unknown>();
  const stream = useRef({ version: 0, clockSkew: 0 }).current;
  const tournament = refusal === undefined ? loading.value : undefined;
  function show(news: Tournament) {
    stream.version++;
    loading.replace(news);
  }

  const watching = !!tournament && !isOver(tournament) && visible.value;
  useEffect(() => {
    if (!watching) return;
    const stop = new AbortController();
    follow(
      (options) => tournaments.watchTournament({ tournamentId: id }, options),
      ({ content, serverTime }) => {
        if (serverTime) stream.clockSkew = timestampMs(serverTime) - Date.now();
        if (content.case !== "tournament") return undefined;
        show(content.value);
        return isOver(content.value) ? "done" : undefined;
      },
      stop.signal,
    ).catch(setRefusal);
    return () => stop.abort();
  }, [id, watching]);

  async function change(call: Promise<{ tournament?: Tournament }>) {
    const before = stream.version;
    const answer = await call;
    // If the stream has spoken meanwhile, it may know more than the answer.
    if (answer.tournament && stream.version === before) show(answer.tournament);
  }
  const local = (time: Timestamp) => timestampMs(time) - stream.clockSkew;
  return {
    value: tournament && { tournament, version: stream.version, local, change },
    error: refusal ?? loading.error,
    reload() {
      setRefusal(undefined);
      loading.reload();
    },
  };
}

/** Loads something again when the version has risen, but lets a load that is under way finish first. */
export function useRenewal({ value, error, reload }: Loading<unknown>, version: number): void {
  const outcome = value ?? error;
  const asked = useRef<{ version: number; over?: unknown }>({ version });
  useEffect(() => {
    if (outcome === undefined || asked.current.version === version || asked.current.over === outcome) return;
    asked.current = { version, over: outcome };
    reload();
  }, [version, outcome]);
}
