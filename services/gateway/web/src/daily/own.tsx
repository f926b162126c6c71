import { AccountOffer } from "../account/guest";
import { serverName } from "../api/server";
import { amGuest, amProgram } from "../api/session";
import { DailyState } from "../gen/corazones/tournament/v1/tournament_pb";
import { t } from "../i18n";
import { moveTo } from "../lobby/actions";
import { link } from "../router";
import { Button } from "../ui/button";
import { CopyField } from "../ui/copy-field";
import { useTimeLeft } from "../ui/time";
import { type Day, endOf, isPast, playDaily } from "./client";
import { words } from "./words";

/** How the player stands on a day: the way to their game, or what came of it. */
export function OwnTry({ day }: { day: Day }) {
  const past = isPast(day);
  if (amProgram.value) return <p class="muted">{words().notForPrograms}</p>;
  if (day.ownState === DailyState.FINISHED) return <OwnResult day={day} />;
  if (day.ownState === DailyState.GIVEN_UP) return <p>{words().givenUp}</p>;
  const playing = day.ownState === DailyState.PLAYING;
  if (past && !playing) return <p class="muted">{words().notPlayed}</p>;
  const advice = amGuest.value ? words().guestsUnranked : playing && (past ? words().tooLate : words().finishInTime);
  return (
    <div class="account-offer">
      <p>
        {playing ? words().unfinished : words().pitch} {advice}
      </p>
      <Button class="gold" onClick={() => (past ? moveTo(day.ownTableId) : playDaily())}>
        {playing ? words().resume : words().play}
      </Button>
    </div>
  );
}

export function OwnResult({ day }: { day: Day }) {
  const { total = 0, place = 0 } = day.ownResult ?? {};
  const points = t().pointsCount(total);
  const outcome = place ? `${points}, ${words().placeOf(place, day.resultCount)}` : points;
  // Unlike an invitation it may be posted anywhere, so its link never carries the registration code.
  const line = [
    `♥ ${serverName.value} · ${t().dailyDeal} ${day.date}: ${outcome}.`,
    day.streak > 1 && !isPast(day) && `${words().streak(day.streak)}.`,
    new URL(link("daily"), location.href).href,
  ];
  return (
    <>
      <p class="note plain" role="status">
        {words().yourResult(outcome)}
      </p>
      {!place && (amGuest.value ? <AccountOffer text={words().guestsUnranked} /> : <p>{words().unranked}</p>)}
      <CopyField label={words().shareLine} value={line.filter(Boolean).join(" ")} />
    </>
  );
}

/** The streak, and the time until the next deal. */
export function Rhythm({ day }: { day: Day }) {
  const minutes = Math.ceil(useTimeLeft(endOf(day)) / 60_000);
  const time = [minutes >= 60 && words().hours(Math.floor(minutes / 60)), words().minutes(minutes % 60)];
  return (
    <ul class="tags">
      {day.streak > 0 && <li class="bright">{words().streak(day.streak)}</li>}
      {minutes > 0 && <li>{words().nextIn(time.filter(Boolean).join(" "))}</li>}
    </ul>
  );
}
