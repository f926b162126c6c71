import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) => ["chromium", "chromium-browser"].map((name) => join(directory, name)))
  .find((path) => existsSync(path));
if (!chromium) throw new Error("There is no chromium on PATH. On Debian: apt-get install chromium");

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Only a failure waits this long, and a busy machine must not cause one.
  timeout: 10 * 60_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: chromium,
      args: [
        // Under this name loopback is no secure context, just like a server on a family's LAN.
        "--host-resolver-rules=MAP corazones.test 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        // Chromium would start renderers for its own toolbar in every context. This list replaces Playwright's.
        "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI," +
          "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying",
      ],
    },
  },
});
