import { expect, type Page } from "@playwright/test";
import { desktop, phone, resize } from "./inspect";

/** A name of 24 wide letters. */
export const wide = (last: string): string => `${"W".repeat(23)}${last}`;

/** On a phone every such name is whole, within the screen, and on at most three lines. */
export async function expectWideNamesToFit(page: Page): Promise<void> {
  await resize(page, phone);
  const names = await page.locator("main :is(.name, h1)", { hasText: wide("") }).evaluateAll((elements) =>
    elements.map((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const [text, box] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
      const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size;
      return {
        where: element.parentElement?.outerHTML,
        fits: lines <= 3 && text.right <= Math.min(box.right + 1, innerWidth),
      };
    }),
  );
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter(({ fits }) => !fits)).toEqual([]);
  await resize(page, desktop);
}
