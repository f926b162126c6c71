import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export const desktop = { width: 1280, height: 760 };
export const phone = { width: 360, height: 640 };
export const landscape = { width: 740, height: 360 };

// The last look is the one in which the tests go on.
const checked = [
  { size: phone, theme: "dark", language: "el" },
  { size: desktop, theme: "light", language: "en" },
];
const onlyPictured = [
  { size: phone, theme: "light", language: "es" },
  { size: landscape, theme: "light", language: "en" },
  { size: desktop, theme: "dark", language: "el" },
];

export async function resize(page: Page, size: typeof phone): Promise<void> {
  await page.setViewportSize(size);
  // One frame reports the new size, and the next has drawn it.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/**
 * Checks the screen on a phone and a desktop: axe finds nothing serious, and nothing sticks out sideways.
 * With SCREENSHOTS set to a directory, it also saves pictures there.
 */
export async function inspect(page: Page, screen: string): Promise<void> {
  const directory = process.env.SCREENSHOTS;
  for (const look of directory ? [...onlyPictured, ...checked] : checked) {
    const { size, theme, language } = look;
    const name = `${screen}-${size.width}-${theme}-${language}`;

    await page.evaluate(
      (choices) => {
        const key = "corazones.settings.v1";
        localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key) ?? "{}"), ...choices }));
        dispatchEvent(new StorageEvent("storage", { key }));
      },
      { theme, language },
    );
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    await resize(page, size);
    if (directory) await page.screenshot({ path: `${directory}/${name}.png`, fullPage: true });
    if (!checked.includes(look)) continue;

    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(size.width);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    expect.soft(serious, name).toEqual([]);
  }
}
