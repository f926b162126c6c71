// A season runs between two moments. People choose whole days, in their own time zone, and include the last.
import { type Timestamp, timestampDate, timestampFromDate, timestampMs } from "@bufbuild/protobuf/wkt";
import type { Season } from "../gen/corazones/club/v1/club_pb";

/** A day as a date field writes it. */
export const fieldValue = (day: Date): string =>
  new Date(day.getTime() - day.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The midnight that begins a date field's day, or one some days later. */
export function midnight(value: string, daysLater = 0): Timestamp {
  const day = new Date(`${value}T00:00`);
  day.setDate(day.getDate() + daysLater);
  return timestampFromDate(day);
}

export const daysOf = ({ startTime, endTime }: Season): [first: Date, last: Date] => [
  startTime ? timestampDate(startTime) : new Date(),
  endTime ? new Date(timestampMs(endTime) - 1) : new Date(),
];

export function isRunning(season: Season): boolean {
  const [first, last] = daysOf(season);
  return first.getTime() <= Date.now() && Date.now() <= last.getTime();
}
