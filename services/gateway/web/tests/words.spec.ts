import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { el } from "../src/i18n/el";
import { en } from "../src/i18n/en";
import { es } from "../src/i18n/es";

const manual = readFileSync(new URL("../../../../docs/errors.md", import.meta.url), "utf8");
const documented = [...manual.matchAll(/^\| `([A-Z_]+)` \|/gm)].map(([, reason]) => reason).sort();

for (const [language, words] of Object.entries({ en, el, es })) {
  test(`${language} has a sentence for every reason in docs/errors.md, and every list in full`, () => {
    expect(Object.keys(words.reasons).sort(), `src/i18n/${language}/errors.ts`).toEqual(documented);
    const lengths = (all: object) =>
      Object.entries(all)
        .flatMap(([key, value]) => (Array.isArray(value) ? `${key} ${value.length}` : []))
        .sort();
    expect(lengths(words)).toEqual(lengths(en));
  });
}
