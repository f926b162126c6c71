import { chromium, expect, type Page, type Worker } from "@playwright/test";
import jsQR from "jsqr";
import { chromium as browser } from "./support/browsers";
import { button, press, test } from "./support/fixtures";
import { inspect, phone, resize } from "./support/inspect";
import { host, setHidden, userIdOf } from "./support/lobby";

test("Chromium would install the page, and every icon has the size that it claims", async ({ server }) => {
  server.host = "localhost";
  // A private window, which every other test uses, installs nothing.
  const context = await chromium.launchPersistentContext("", browser.launchOptions);
  try {
    const page = await context.newPage();
    await page.goto(server.url);
    const devTools = await context.newCDPSession(page);
    expect((await devTools.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
    const { errors, data = "" } = await devTools.send("Page.getAppManifest");
    expect(errors).toEqual([]);

    const icons: { src: string; sizes: string; purpose?: string }[] = JSON.parse(data).icons;
    expect(icons.map(({ purpose }) => purpose)).toContain("maskable");
    const apple = (await page.locator("link[rel=apple-touch-icon]").getAttribute("href")) ?? "";
    for (const { src, sizes } of [...icons.filter(({ sizes }) => sizes !== "any"), { src: apple, sizes: "180x180" }]) {
      const drawn = await page.evaluate(async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return `${width}x${height}`;
      }, src);
      expect(drawn, src).toBe(sizes);
    }
  } finally {
    await context.close();
  }
});

test.describe("a table's QR code", () => {
  test.use({ outages: true });

  test("is fetched when wanted, survives a failure of that, and reads as the link in the dark", async ({ player }) => {
    const ana = await player("Ana");
    const link = await host(ana, { secret: true });
    await ana.route("**/app-*.js", (route) => route.abort());
    await press(ana, "QR code");
    await expect(ana.getByRole("alert")).toContainText("could not be loaded");
    await ana.unroute("**/app-*.js");
    await Promise.all([ana.waitForEvent("load"), press(ana, "Reload the page")]);

    await ana.emulateMedia({ colorScheme: "dark" });
    await resize(ana, phone);
    await press(ana, "QR code");
    await expect(ana.getByRole("img", { name: "The link as a QR code" })).toBeInViewport({ ratio: 1 });
    const pixels = await ana.evaluate(
      async (png) => {
        const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
        const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        canvas?.drawImage(picture, 0, 0);
        return canvas?.getImageData(0, 0, picture.width, picture.height).data;
      },
      new Uint8Array(await ana.screenshot()),
    );
    expect(pixels && jsQR(pixels, phone.width, phone.height, { inversionAttempts: "dontInvert" })?.data).toBe(link);
    await inspect(ana, "qr-code");
  });
});

const notifications = (page: Page) => page.getByRole("group", { name: "Notifications" });

async function askForNotifications(page: Page): Promise<void> {
  await press(page, "Settings");
  await notifications(page).getByRole("radio", { name: "On" }).click();
}

test("the settings say why there can be no notifications", async ({ server, visit }) => {
  const plain = await visit();
  await askForNotifications(plain);
  await expect(plain.getByRole("alert")).toContainText("only over https");
  await expect(notifications(plain).getByRole("radio", { name: "Off" })).toBeChecked();
  await inspect(plain, "notifications-refused");
  await plain.close();

  server.host = "localhost";
  const secure = await visit();
  await secure.context().grantPermissions([]);
  await askForNotifications(secure);
  await expect(secure.getByRole("alert")).toContainText("has not allowed notifications");
  await expect(notifications(secure).getByRole("radio", { name: "Off" })).toBeChecked();
});

/** The worker's globals, and what the test adds to them. */
declare const self: {
  registration: ServiceWorkerRegistration;
  WindowClient: { prototype: { focus(this: { url: string }): void } };
  shown: string[];
  dispatchEvent(event: Event): void;
};

const shownSoFar = (worker: Worker) => worker.evaluate(() => self.shown);

/** Asking makes Chromium forget a notification that it has yet to display, so wait for shownSoFar first. */
const onScreen = (worker: Worker) =>
  worker.evaluate(async () => (await self.registration.getNotifications()).map(({ title }) => title));

test("hidden tabs notify once of an invitation and of a turn", async ({ server, player }) => {
  server.host = "localhost";
  const ana = await player("Ana");
  const bruno = await player("Bruno");
  const context = ana.context();
  await context.grantPermissions(["notifications"]);
  const [worker] = await Promise.all([context.waitForEvent("serviceworker"), askForNotifications(ana)]);
  await expect(notifications(ana).getByRole("radio", { name: "On" })).toBeChecked();
  await press(ana, "Close");
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration);
    self.shown = [];
    self.registration.showNotification = async (title, options) => {
      await show(title, options);
      self.shown.push(title);
    };
  });

  const invited = "\u2068Bruno\u2069 challenges you";
  await setHidden(ana, true);
  await bruno.goto(`${server.url}#/player/${await userIdOf(ana)}`);
  await bruno.getByRole("button", { name: /^Challenge/ }).click();
  await expect.poll(() => shownSoFar(worker)).toHaveLength(1);
  await expect.poll(() => onScreen(worker)).toEqual([expect.stringContaining(invited)]);
  await setHidden(ana, false);
  await expect.poll(() => onScreen(worker)).toEqual([]);
  await setHidden(ana, true);
  await setHidden(ana, false);

  await press(ana, "Accept");
  await expect(button(ana, "Leave the table")).toBeVisible();
  const otherTab = await context.newPage();
  await otherTab.goto(ana.url());
  await expect(button(otherTab, "Leave the table")).toBeVisible();
  for (const tab of [ana, otherTab]) {
    // What one tab stores takes a moment to reach the other. Here it never does.
    await tab.evaluate(() => {
      Storage.prototype.setItem = () => {};
    });
    await setHidden(tab, true);
  }
  await press(bruno, "Start with bots");
  for (const tab of [ana, otherTab]) await expect(tab).toHaveTitle(/Your turn/);
  await expect.poll(() => shownSoFar(worker)).toContain("Your turn");
  await expect.poll(() => onScreen(worker)).toEqual(["Your turn"]);

  // No test can click on the system's own screen, so it gives the worker that event.
  const focused = await worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    return new Promise((resolve) => {
      self.WindowClient.prototype.focus = function () {
        resolve(this.url);
      };
      self.dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
    });
  });
  expect(focused).toContain(server.url);
  await expect.poll(() => onScreen(worker)).toEqual([]);
  expect(await shownSoFar(worker)).toEqual([expect.stringContaining(invited), "Your turn"]);
});
