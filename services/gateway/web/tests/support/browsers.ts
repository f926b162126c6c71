import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { PlaywrightWorkerOptions } from "@playwright/test";

/** The path of the first of these programs on PATH. */
export const onPath = (...names: string[]) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find((path) => existsSync(path));

// Both browsers take corazones.test for loopback. Under that name it is no secure context, just like a server on a
// family's LAN.

export const chromium = {
  launchOptions: {
    executablePath: onPath("chromium", "chromium-browser"),
    args: [
      "--host-resolver-rules=MAP corazones.test 127.0.0.1",
      "--no-proxy-server",
      "--disable-gpu",
      // Chromium would start renderers for its own toolbar in every context. This list replaces Playwright's.
      "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI," +
        "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying",
    ],
  },
} satisfies Partial<PlaywrightWorkerOptions>;

export const firefox = {
  browserName: "firefox",
  // A stock Firefox, driven over WebDriver BiDi, instead of Playwright's own build. Playwright is held at 1.64:
  // later ones need emulation.setMediaFeaturesOverride to open a page, and Firefox 157 does not have it yet.
  channel: "moz-firefox",
  launchOptions: {
    executablePath: onPath("firefox", "firefox-esr"),
    // Firefox would rather crash than connect to another machine, and lets its settings server be replaced.
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    firefoxUserPrefs: {
      "network.dns.localDomains": "corazones.test",
      "network.proxy.type": 0,
      // Playwright cannot ask for this over BiDi.
      "ui.prefersReducedMotion": 1,
      // Playwright turns off updates and telemetry. These are the rest of what Firefox would fetch by itself.
      "app.normandy.enabled": false,
      "browser.region.network.url": "",
      "browser.safebrowsing.update.enabled": false,
      "browser.topsites.contile.enabled": false,
      "dom.push.connection.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "network.captive-portal-service.enabled": false,
      "network.trr.mode": 5,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    },
  },
} satisfies Partial<PlaywrightWorkerOptions>;
