import { useEffect, useState } from "preact/hooks";

/** The milliseconds until a time, renewed twice a second. */
export function useTimeLeft(until: number): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, until - Date.now());
}
