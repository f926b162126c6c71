import { useState } from "preact/hooks";
import type { Club, Season } from "../gen/corazones/club/v1/club_pb";
import { isolate, language } from "../i18n";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { download } from "../ui/download";
import { Icon } from "../ui/icon";
import { useLive } from "../ui/live";
import { Pending, useLoad } from "../ui/load";
import { useRemembered } from "../ui/remember";
import { organises } from "./about";
import { clubs } from "./client";
import { daysOf, isRunning } from "./season-days";
import { SeasonForm } from "./season-form";
import { SeasonStandings } from "./standings";
import { words } from "./words";

const datesOf = (season: Season) =>
  new Intl.DateTimeFormat(language.value, { dateStyle: "medium" }).formatRange(...daysOf(season));

/** One season's standings, at first the one that is running, and the list of them all. */
export function Seasons({ club }: { club: Club }) {
  const [chosenId, choose] = useRemembered<string | undefined>("season", undefined);
  const [form, setForm] = useState<{ season?: Season }>();
  const loading = useLoad(() => clubs.listSeasons({ clubId: club.id }), club.id, 0, "seasons");
  const live = useLive(loading, { every: 60_000, cue: club });
  const seasons = live.value?.seasons ?? [];
  const shown = seasons.find(({ id }) => id === chosenId) ?? seasons.find(isRunning) ?? seasons[0];

  async function remove({ id, name }: Season) {
    if (!(await ask(words().deleteName(isolate(name)), words().deletingSeasonMeans, words().deleteSeason))) return;
    await clubs.deleteSeason({ seasonId: id });
    live.reload();
  }
  async function save({ id, name }: Season) {
    const { csv } = await clubs.exportSeason({ seasonId: id });
    // Decoding the answer has dropped the mark that tells Excel that the file is UTF-8.
    download(`${name}.csv`, ["\uFEFF", csv.replace(/^\uFEFF/, "")]);
  }

  return (
    <div class="halves">
      {shown && (
        <section class="panel">
          <div>
            <h2>
              <bdi>{shown.name}</bdi>
            </h2>
            <small>{datesOf(shown)}</small>
          </div>
          <SeasonStandings key={shown.id} season={shown} />
          <small>{words().scoring}</small>
          <div class="actions">
            <Button class="small" onClick={() => save(shown)}>
              {words().downloadCsv}
            </Button>
            {organises(club) && (
              <>
                <button type="button" class="small" onClick={() => setForm({ season: shown })}>
                  {words().editSeason}
                </button>
                <Button class="small danger" onClick={() => remove(shown)}>
                  {words().deleteSeason}
                </Button>
              </>
            )}
          </div>
        </section>
      )}
      <section class="panel">
        <div class="title-row">
          <h2>{words().tabs.seasons}</h2>
          {organises(club) && (
            <button type="button" class="small primary" onClick={() => setForm({})}>
              <Icon name="plus" /> {words().newSeason}
            </button>
          )}
        </div>
        <Pending of={live} />
        {live.value && seasons.length === 0 && <p class="empty">{words().noSeasons}</p>}
        <ul class="rows">
          {seasons.map((season) => (
            <li key={season.id} aria-current={season === shown}>
              <div class="grows">
                <bdi class="name">{season.name}</bdi>
                <small>{datesOf(season)}</small>
              </div>
              {season !== shown && (
                <button
                  type="button"
                  class="small"
                  aria-label={`${words().show}: ${season.name}`}
                  onClick={() => {
                    choose(season.id);
                    scrollTo(0, 0);
                  }}
                >
                  {words().show}
                </button>
              )}
            </li>
          ))}
        </ul>
      </section>
      {form && (
        <SeasonForm
          clubId={club.id}
          season={form.season}
          onSaved={(saved) => {
            choose(saved?.id);
            live.reload();
          }}
          onClose={() => setForm(undefined)}
        />
      )}
    </div>
  );
}
