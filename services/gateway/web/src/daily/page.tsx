import { language, t } from "../i18n";
import { link } from "../router";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { Pending } from "../ui/load";
import { isPast, useDay } from "./client";
import { OwnTry, Rhythm } from "./own";
import { Results } from "./results";
import { words } from "./words";

const linkToDay = (date: string, later: number) =>
  link("daily", new Date(Date.parse(date) + later * 86_400_000).toISOString().slice(0, 10));

const inWords = (date: string) =>
  new Date(date).toLocaleDateString(language.value, { dateStyle: "long", timeZone: "UTC" });

/** A day's deal with all its results. Without a date it is today's. */
export function DailyPage({ date }: { date: string }) {
  const loading = useDay(date, 50);
  const { day, results } = loading;
  return (
    <div class="page narrow daily">
      <div class="title-row">
        <Heading>{t().dailyDeal}</Heading>
        {date && (
          <a class="button small" href={link("daily")}>
            {words().today}
          </a>
        )}
      </div>
      <Pending of={loading} />
      {day && (
        <>
          <section class="panel">
            <div class="inline">
              <h2 class="grows">{inWords(day.date)}</h2>
              <a class="button square" href={linkToDay(day.date, -1)}>
                <Icon name="previous" label={words().dayBefore} />
              </a>
              {isPast(day) && (
                <a class="button square" href={linkToDay(day.date, 1)}>
                  <Icon name="next" label={words().dayAfter} />
                </a>
              )}
            </div>
            {!isPast(day) && <Rhythm day={day} />}
            <OwnTry day={day} />
          </section>
          <section class="panel">
            <h2>{words().results}</h2>
            <Results day={day} results={results} />
            {loading.more}
          </section>
          <p class="muted">{words().explanation}</p>
        </>
      )}
    </div>
  );
}
