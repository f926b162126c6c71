import { readFile } from "node:fs/promises";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { isWithoutSocket } from "./no-socket";
import { Replicas } from "./replicas";
import { Embedded, Server } from "./server";

export const password = "queen of spades";

// To take a screenshot in Firefox, Playwright adds the style "body {}". Our policy refuses it, naming this hash.
const screenshotStyle = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

export interface Options {
  /** The test breaks connections on purpose, and Chromium logs each. */
  outages: boolean;
  /** The server is two replicas of every role on real stores, instead of one process. */
  replicas: boolean;
  /** More flags for the one process. */
  flags: string[];
}

interface Fixtures extends Options {
  server: Server;
  /** Opens the site, or a link to it, in a browser of its own. */
  visit(options?: { url?: string; locale?: string; speed?: string }): Promise<Page>;
  /** Visits, registers, and puts the recovery code away. */
  player(name: string, url?: string): Promise<Page>;
}

export const test = base.extend<Fixtures>({
  outages: [false, { option: true }],
  replicas: [false, { option: true }],
  flags: [[], { option: true }],

  server: async ({ replicas, flags }, use) => {
    const server = new Server(replicas ? new Replicas() : new Embedded(flags));
    try {
      await server.start();
      await use(server);
    } finally {
      await server.close();
    }
  },

  visit: async ({ browser, server, outages }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async ({ url = server.url, locale = "en-GB", speed = "instant" } = {}) => {
      const settings = { name: "corazones.settings.v1", value: JSON.stringify({ speed, bots: "easy" }) };
      const context = await browser.newContext({
        locale,
        reducedMotion: "reduce",
        viewport: { width: 1280, height: 760 },
        storageState: { cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage: [settings] }] },
      });
      contexts.push(context);
      if (isWithoutSocket()) await context.addInitScript("delete window.WebSocket");
      context.on("weberror", (thrown) => {
        const fault = String(thrown.error().stack);
        if (!fault.includes(screenshotStyle)) faults.push(fault);
      });
      context.on("console", (message) => {
        // That is how a server says that it has no clubs.
        if (message.location().url.endsWith(".Health/Check") && message.text().includes("404")) return;
        if (message.type() === "error" && !(outages && /net::ERR_|^WebSocket connection/.test(message.text())))
          faults.push(`${message.text()} (${message.location().url})`);
      });
      context.on("request", (request) => {
        if (!request.url().startsWith(server.url)) faults.push(`A request left our origin: ${request.url()}`);
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },

  player: async ({ visit }, use) => {
    await use(async (name, url) => {
      const page = await visit({ url });
      await enter(page, name);
      await saveRecoveryCode(page);
      return page;
    });
  },
});

/** Fills in the form on the first screen, whether it registers or logs in. */
export async function enter(page: Page, name: string, secret = password): Promise<void> {
  await page.locator("[name=username]").fill(name);
  await page.locator("[name=password]").fill(secret);
  await page.locator("form:has([name=password]) [type=submit]").click();
}

/** Reads the recovery code that has just been made, and says that it is saved. */
export async function saveRecoveryCode(page: Page): Promise<string> {
  // At a table only the bar shows. Elsewhere the dialog is open already, and covers the bar.
  await page.locator("button.reminder").dispatchEvent("click");
  const code = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await press(page, "I have saved it");
  return code;
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const press = (page: Page, name: string) => button(page, name).last().click();
export const follow = (page: Page, name: string | RegExp) =>
  page.getByRole("link", { name, exact: true }).first().click();

/** Presses a button, and returns the file that it saves. */
export async function downloaded(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await file.path(), "utf8");
}

export async function say(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}
