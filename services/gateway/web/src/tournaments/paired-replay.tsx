import { useMemo } from "preact/hooks";
import { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Holder } from "../gen/corazones/tournament/v1/tournament_pb";
import { t } from "../i18n";
import { momentsOf } from "../records/moments";
import { Board, caption, Transport, useStep } from "../records/replay";
import { useRecord } from "../records/use-record";
import { nameOf } from "../table/seats";
import { Pending } from "../ui/load";
import { Breakable } from "../ui/name";
import { words } from "./words";

/** One hand as it was played at two tables, a card at a time at both. */
export function PairedReplay({ holders, handNumber }: { holders: [Holder, Holder]; handNumber: number }) {
  const one = usePlay(holders[0], handNumber);
  const other = usePlay(holders[1], handNumber);
  const last = Math.max(one.moments.length, other.moments.length, 1) - 1;
  const [at, setAt] = useStep(last);
  // The first card of each trick, whether or not a pass comes before them.
  const leads = one.moments.flatMap(({ trick }, step) => (trick.length === 1 ? step : []));
  return (
    <section class="paired" aria-label={words().compare.sideBySide}>
      <Side play={one} at={at} />
      <Transport
        at={at}
        last={last}
        onMove={setAt}
        back={[words().compare.previousTrick, leads.filter((step) => step < at).at(-1) ?? (at > 0 ? 0 : -1)]}
        forward={[words().compare.nextTrick, leads.find((step) => step > at) ?? (at < last ? last : -1)]}
      />
      <Side play={other} at={at} />
    </section>
  );
}

function usePlay(holder: Holder, handNumber: number) {
  const loading = useRecord(holder.tableId);
  const game = loading.value;
  const record = game?.hands.find((hand) => hand.handNumber === handNumber);
  const moments = useMemo(() => (game && record ? momentsOf(game, record) : []), [game, record]);
  return { holder, loading, record, moments };
}

function Side({ play: { holder, loading, record, moments }, at }: { play: ReturnType<typeof usePlay>; at: number }) {
  const players = loading.value?.players;
  const moment = moments[at];
  if (!players || !record || !moment) return <Pending of={loading} />;
  return (
    <div class="replay">
      <h2>
        <Breakable name={nameOf(holder.player)} /> <span class="muted">· {t().pointsCount(holder.points)}</span>
      </h2>
      <Board players={players} record={record} moment={moment} viewer={holder.player?.seat ?? Seat.SOUTH} />
      <p role="status">{caption(players, record, moment)}</p>
    </div>
  );
}
