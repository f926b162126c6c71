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

/** A length of time as a clock shows it, such as 9:05. */
export function clockTime(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
