import { useState } from "preact/hooks";
import { newRequestId } from "../api/request-id";
import type { Season } from "../gen/corazones/club/v1/club_pb";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { clubs } from "./client";
import { NameField } from "./fields";
import { daysOf, fieldValue, midnight } from "./season-days";
import { words } from "./words";

const day = 86_400_000;

interface Props {
  clubId: string;
  /** Left out, the form makes a new one. */
  season?: Season;
  onSaved(season?: Season): void;
  onClose(): void;
}

export function SeasonForm({ clubId, season, onSaved, onClose }: Props) {
  const [requestId] = useState(newRequestId);
  const [first, last] = (season ? daysOf(season) : [new Date(), new Date(Date.now() + 90 * day)]).map(fieldValue);

  async function save(field: (name: string) => string) {
    const length = Date.parse(field("last")) - Date.parse(field("first"));
    if (!(length >= 0 && length < 730 * day)) throw () => words().badDays;
    const [name, startTime, endTime] = [field("name"), midnight(field("first")), midnight(field("last"), 1)];
    // An organiser in another time zone must not move the dates by renaming it.
    const moved = { ...(field("first") !== first && { startTime }), ...(field("last") !== last && { endTime }) };
    const saved = season
      ? await clubs.updateSeason({ seasonId: season.id, name, ...moved })
      : await clubs.createSeason({ clubId, name, startTime, endTime, requestId });
    onSaved(saved.season);
    onClose();
  }

  return (
    <Dialog title={season ? words().editSeason : words().newSeason} onClose={onClose}>
      <Form submit={season ? words().save : words().makeSeason} onSubmit={save}>
        <NameField name={season?.name} />
        <Field name="first" type="date" label={words().firstDay} defaultValue={first} />
        <Field name="last" type="date" label={words().lastDay} defaultValue={last} help={words().seasonCounts} />
      </Form>
    </Dialog>
  );
}
