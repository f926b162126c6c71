import { defineConfig } from "@playwright/test";
import { chromium, firefox } from "./tests/support/browsers";
import type { Options } from "./tests/support/fixtures";

if (!chromium.launchOptions.executablePath) {
  throw new Error("There is no chromium on PATH. On Debian: apt-get install chromium");
}

// These run only when --project names them, as npm test does.
const journey = { testMatch: "evening.spec.ts", default: false };

export default defineConfig<Options>({
  testDir: "tests",
  forbidOnly: true,
  // Tests share nothing, and one alone leaves a second core mostly idle.
  workers: 2,
  reporter: "list",
  // Only a failure waits this long, and a busy machine must not cause one.
  timeout: 10 * 60_000,
  expect: { timeout: 60_000 },
  use: { actionTimeout: 60_000 },
  projects: [
    { name: "firefox", ...journey, use: firefox },
    { name: "replicas", ...journey, use: { ...chromium, replicas: true, outages: true } },
    { name: "chromium", use: chromium },
  ],
});
