import { timestampDate, timestampFromDate } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import { newRequestId } from "../api/request-id";
import { clubs } from "../clubs/client";
import type { Rules } from "../gen/corazones/game/v1/game_pb";
import { Format, type Tournament } from "../gen/corazones/tournament/v1/tournament_pb";
import { RulesFields, rulesFrom, TurnTimeChoice } from "../lobby/rules-form";
import { turnTime } from "../lobby/terms";
import { goAfter, link } from "../router";
import { Dialog } from "../ui/dialog";
import { Check, Choice, Field, Form } from "../ui/form";
import { Pending, useLoad } from "../ui/load";
import { tournaments } from "./client";
import { fewestEntrants, longestName, mostEntrants, mostRounds } from "./limits";
import type { Live } from "./live";
import { formatName, words } from "./words";

type Fields = (name: string) => string;

const formats = [Format.SWISS, Format.KNOCKOUT, Format.DUPLICATE];
const breaks = [0, 30, 120, 300, 900];

/** Empty if the browser does not know its own. */
const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone?.replace("Etc/Unknown", "") ?? "";

/** A time as a datetime-local field holds it: to the minute, by this device's clock. */
const fieldValue = (time: Date) =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

const startOf = (field: Fields) => (field("start") ? timestampFromDate(new Date(field("start"))) : undefined);

export function NewTournament({ clubId, onClose }: { clubId?: string; onClose(): void }) {
  const club = useLoad(async () => (clubId ? { rules: (await clubs.getClub({ clubId })).club?.rules } : {}), clubId);
  return (
    <Dialog title={words().form.create} onClose={onClose}>
      {club.value ? <NewForm clubId={clubId} rules={club.value.rules} /> : <Pending of={club} />}
    </Dialog>
  );
}

function NewForm({ clubId, rules }: { clubId?: string; rules?: Rules }) {
  const [requestId] = useState(newRequestId);
  const [format, setFormat] = useState(Format.SWISS);
  const [turnSeconds, setTurnSeconds] = useState(30);
  const [breakSeconds, setBreakSeconds] = useState(30);
  const { form, formatsExplained } = words();
  async function create(field: Fields) {
    const creating = tournaments.createTournament({
      requestId,
      clubId,
      format,
      name: field("name"),
      rounds: Number(field("rounds")),
      rules: rulesFrom(field),
      turnTime: { seconds: BigInt(turnSeconds) },
      breakTime: { seconds: BigInt(breakSeconds) },
      startTime: startOf(field),
      weekly: !!field("weekly"),
      // It may be made weekly later.
      timeZone: timeZone(),
      maxEntrants: Number(field("most")),
      allowPrograms: !!field("programs"),
    });
    await goAfter(creating, ({ tournament }) => link("tournament", tournament?.id));
  }
  return (
    <Form submit={form.submit} onSubmit={create}>
      <NameField />
      <div class="field">
        <Choice
          legend={form.format}
          options={formats.map((each) => [each, formatName(each)] as const)}
          value={format}
          onChange={setFormat}
        />
        <small aria-live="polite">{formatsExplained[format - 1]}</small>
      </div>
      {format !== Format.KNOCKOUT && (
        <Field name="rounds" label={form.rounds} type="number" min={1} max={mostRounds} defaultValue="3" />
      )}
      <StartFields />
      <RulesFields rules={rules} onlyHands />
      <TurnTimeChoice seconds={turnSeconds} onChange={setTurnSeconds} />
      <Choice
        legend={form.breakTime}
        options={breaks.map((each) => [each, each ? turnTime(each) : words().noBreak] as const)}
        value={breakSeconds}
        onChange={setBreakSeconds}
      />
      <MostField fewest={fewestEntrants(format)} most={mostEntrants} />
      <Check name="programs" label={form.programs} />
    </Form>
  );
}

export function ChangeTournament({ live, onClose }: { live: Live; onClose(): void }) {
  // News of the tournament must not disturb what is being typed.
  const [tournament] = useState(live.tournament);
  async function save(field: Fields) {
    const sameStart = tournament.startTime && field("start") === fieldValue(timestampDate(tournament.startTime));
    await live.change(
      tournaments.updateTournament({
        tournamentId: tournament.id,
        name: field("name"),
        startTime: sameStart ? undefined : startOf(field),
        weekly: !!field("weekly"),
        maxEntrants: Number(field("most")),
      }),
    );
    onClose();
  }
  const fewest = Math.max(fewestEntrants(tournament.format), live.tournament.entrantCount);
  return (
    <Dialog title={words().organise.change} onClose={onClose}>
      <Form submit={words().form.save} onSubmit={save}>
        <NameField name={tournament.name} />
        <StartFields of={tournament} />
        <MostField fewest={fewest} most={tournament.maxEntrants} />
      </Form>
    </Dialog>
  );
}

function NameField({ name }: { name?: string }) {
  return (
    <Field
      name="name"
      label={words().form.name}
      maxLength={longestName}
      defaultValue={name}
      dir="auto"
      autocomplete="off"
      autocapitalize="sentences"
    />
  );
}

function MostField({ fewest, most }: { fewest: number; most: number }) {
  const label = words().form.maxEntrants;
  return <Field name="most" label={label} type="number" min={fewest} max={mostEntrants} defaultValue={String(most)} />;
}

/** A start time that has been set can be moved, but not taken away. */
function StartFields({ of }: { of?: Tournament }) {
  const [timed, setTimed] = useState(!!of?.startTime);
  const { form } = words();
  return (
    <>
      {!of?.startTime && (
        <Choice
          legend={form.start}
          options={[
            [false, form.onMyWord],
            [true, form.atATime],
          ]}
          value={timed}
          onChange={setTimed}
        />
      )}
      {timed && (
        <div class="field">
          <Field
            name="start"
            label={form.startTime}
            help={timeZone() && form.inZone(timeZone())}
            type="datetime-local"
            defaultValue={of?.startTime && fieldValue(timestampDate(of.startTime))}
          />
          <Check name="weekly" label={form.weekly} defaultChecked={of?.weekly} />
        </div>
      )}
    </>
  );
}
