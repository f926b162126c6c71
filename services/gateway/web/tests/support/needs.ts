import { firefox, onPath } from "./browsers";

const forFirefox = { "firefox on PATH": firefox.launchOptions.executablePath };

const forReplicas = {
  CORAZONES_TEST_REDIS: process.env.CORAZONES_TEST_REDIS,
  CORAZONES_TEST_DATABASE: process.env.CORAZONES_TEST_DATABASE,
  "redis-cli on PATH": onPath("redis-cli"),
  "psql on PATH": onPath("psql"),
  Linux: process.platform === "linux",
};

/** Tells whether this machine lacks something that a run needs, and prints what. In CI that is a failure. */
export function cannotRun({ browserName, replicas }: { browserName: string; replicas: boolean }): boolean {
  const needs = { ...(browserName === "firefox" && forFirefox), ...(replicas && forReplicas) };
  const missing = Object.entries(needs).flatMap(([what, have]) => (have ? [] : [what]));
  if (missing.length === 0) return false;
  if (process.env.CI) throw new Error(`CI must provide ${missing.join(", ")}`);
  console.log(`Skipping the run ${replicas ? "against replicas" : "in Firefox"}, which needs ${missing.join(", ")}`);
  return true;
}
