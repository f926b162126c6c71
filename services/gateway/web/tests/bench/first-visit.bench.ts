// How long a newcomer on a slow phone takes from opening the address to holding thirteen cards.
import { type Browser, expect } from "@playwright/test";
import { test } from "../support/fixtures";
import { slowLink } from "./slow-link";

const visits = 5;

interface Visit {
  seconds: number;
  kilobytes: number;
}

/** Runs in the page. It clicks as soon as there is a button, so that no time of the test's own is counted. */
function playAtOnce(): Promise<Visit> {
  let clicked = false;
  return new Promise((resolve) => {
    function look() {
      const button = document.querySelector<HTMLElement>(".guest-entry .gold");
      if (button && !clicked) button.click();
      clicked ||= !!button;
      if (document.querySelectorAll(".hand .card").length < 13) return void requestAnimationFrame(look);
      const loaded = performance.getEntries().filter((entry) => entry instanceof PerformanceResourceTiming);
      const code = loaded.filter(({ initiatorType }) => initiatorType !== "fetch");
      resolve({
        seconds: performance.now() / 1000,
        kilobytes: code.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) / 1000,
      });
    }
    look();
  });
}

async function visit(browser: Browser, url: string, locale: string, slowdown: number): Promise<Visit> {
  const context = await browser.newContext({ locale, viewport: { width: 360, height: 740 }, isMobile: true });
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.goto(url, { waitUntil: "commit" });
  const measured = await page.evaluate(playAtOnce);
  await context.close();
  return measured;
}

for (const [locale, slowdown] of [
  ["en", 1],
  ["en", 4],
  ["es", 1],
  ["el", 1],
] as const) {
  test(`a first visit in ${locale}, with the processor slowed ${slowdown} times`, async ({ browser, server }) => {
    const url = new URL(server.url);
    const link = await slowLink(Number(url.port));
    url.port = String(link.port);
    const made: Visit[] = [];
    while (made.length < visits) made.push(await visit(browser, url.href, locale, slowdown));
    link.close();
    const median = made.sort((a, b) => a.seconds - b.seconds)[Math.floor(visits / 2)];
    console.log(`${median?.seconds.toFixed(2)} s and ${median?.kilobytes.toFixed(1)} kB, the median of ${visits}`);
    expect(median?.kilobytes).toBeGreaterThan(0);
  });
}
