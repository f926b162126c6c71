import { useLoad } from "../ui/load";
import { onDemand } from "../ui/on-demand";
import { tournaments } from "./client";

const shown = 3;

// Its words are fetched only if there is something to say.
const Upcoming = onDemand(async () => (await import("./rows")).Upcoming, { quiet: true });

/** The player's own tournaments and then the server's. It is nothing if there are none, or the server has no clubs. */
export function UpcomingTournaments() {
  const { value: list } = useLoad(async (signal) => {
    const ask = (own: boolean) => tournaments.listTournaments({ own, pageSize: shown }, { signal });
    const all = (await Promise.all([ask(true), ask(false)])).flatMap((page) => page.tournaments);
    return [...new Map(all.map((each) => [each.id, each])).values()].slice(0, shown);
  });
  return list?.length ? <Upcoming list={list} /> : null;
}
