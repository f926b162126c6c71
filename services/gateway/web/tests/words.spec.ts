import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { ActionSchema } from "../src/gen/corazones/account/v1/moderation_pb";
import { el } from "../src/i18n/el";
import { moderators as elModerators } from "../src/i18n/el/moderators";
import { en } from "../src/i18n/en";
import { moderators as enModerators } from "../src/i18n/en/moderators";
import { es } from "../src/i18n/es";
import { moderators as esModerators } from "../src/i18n/es/moderators";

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

test("every language names every act of the audit log", () => {
  for (const { actions } of [enModerators, elModerators, esModerators]) {
    expect(actions).toHaveLength(ActionSchema.values.length);
  }
});
