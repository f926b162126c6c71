import { DailyState } from "../gen/corazones/tournament/v1/tournament_pb";
import { link } from "../router";
import { useDay } from "./client";
import { OwnResult, Rhythm } from "./own";
import { words } from "./words";

/** What a game of the daily deal that has just ended means for the day. */
export function DailyOutcome({ date, tableId }: { date: string; tableId: string }) {
  const { day } = useDay(date, 1);
  const own = day?.ownTableId === tableId ? day.ownState : undefined;
  return (
    <>
      {day && own === DailyState.FINISHED && (
        <>
          <OwnResult day={day} />
          <Rhythm day={day} />
        </>
      )}
      {own === DailyState.GIVEN_UP && <p>{words().givenUp}</p>}
      <a class="button primary" href={link("daily", date)}>
        {words().dayResults}
      </a>
    </>
  );
}
