import { useEffect, useRef } from "preact/hooks";
import type { Loading } from "../../ui/load";
import { actsDone, openReports } from "../open-reports";

/** Reads something again after each act, and when a report has come or gone. */
export function useFresh<Loaded extends Loading<unknown>>(loading: Loaded): Loaded {
  const version = `${actsDone.value} ${openReports.value}`;
  const seen = useRef(version);
  useEffect(() => {
    if (seen.current !== version) loading.reload();
    seen.current = version;
  }, [version]);
  return loading;
}
