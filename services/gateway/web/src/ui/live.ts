import { useEffect, useRef } from "preact/hooks";
import { isTransient } from "../api/refusal";
import { visible } from "../device";
import type { Loading } from "./load";

interface Pace {
  /** The milliseconds from one answer to the next question. */
  every: number;
  /** A change is on its way, so the pauses start short, and double. */
  soon?: boolean;
  /** It is read at once when this changes. */
  cue?: unknown;
}

/** Keeps current, while the tab is in view, what no stream tells of. An outage leaves the last value in view. */
export function useLive<Loaded extends Loading<unknown>>(loading: Loaded, { every, soon, cue }: Pace): Loaded {
  const { value, error, reload } = loading;
  const inView = visible.value;
  const tries = useRef(0);
  useEffect(() => {
    if (!soon) tries.current = 0;
    if (!inView || (value ?? error) === undefined) return;
    const timer = setTimeout(reload, soon ? Math.min(every, 250 * 2 ** tries.current++) : every);
    return () => clearTimeout(timer);
  }, [value, error, inView, soon]);

  const seen = useRef({ cue, inView });
  useEffect(() => {
    if (inView && (!seen.current.inView || seen.current.cue !== cue)) reload();
    seen.current = { cue, inView };
  }, [cue, inView]);

  const last = useRef(value);
  if (error === undefined || !isTransient(error)) last.current = value;
  return last.current === value ? loading : { ...loading, value: last.current, error: undefined };
}
