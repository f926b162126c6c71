// Only ever imported on demand, so that a first visit does not download it.
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { createClient } from "@connectrpc/connect";
import { authorized } from "../api/clients";
import { amGuest } from "../api/session";
import { DailyState, type GetDailyResponse, TournamentService } from "../gen/corazones/tournament/v1/tournament_pb";
import { relationsVersion, seatedAt } from "../lobby/view";
import { go, link } from "../router";
import { useLive } from "../ui/live";
import { usePages } from "../ui/load";

const service = createClient(TournamentService, authorized);

export type Day = GetDailyResponse;

export const endOf = ({ endTime }: Day): number => (endTime ? timestampMs(endTime) : 0);
export const isPast = (day: Day): boolean => endOf(day) <= Date.now();

export async function playDaily(): Promise<void> {
  go(link("table", (await service.playDaily({})).tableId));
}

/** A day's deal and its results, kept current. Without a date it is today's. */
export function useDay(date: string, pageSize: number) {
  const pages = usePages((pageToken) => service.getDaily({ date, pageSize, pageToken }), date, `daily ${pageSize}`);
  const known = pages.value?.[0];
  // The end of a game reaches the results a moment after its player has seen it.
  const ending = known?.ownState === DailyState.PLAYING && known.ownTableId !== seatedAt.value?.id;
  const every = 60_000;
  const dayEnding = !date && !!known && endOf(known) < Date.now() + every;
  const live = useLive(pages, { every, soon: ending || dayEnding, cue: `${relationsVersion.value} ${amGuest.value}` });
  return { ...live, day: live.value?.[0], results: live.value?.flatMap((page) => page.results) ?? [] };
}
