import { clockTime, useTimeLeft } from "./time";

/** The minutes and seconds until a time. */
export function Countdown({ until }: { until: number }) {
  return (
    <span role="timer" aria-live="off">
      {clockTime(useTimeLeft(until))}
    </span>
  );
}
