// Which language is in use. English comes with the page, so that there are always words; another is fetched when wanted.
import { computed, effect, signal } from "@preact/signals";
import { settings } from "../settings";
import { en, type Words } from "./en";

const languages = {
  en: async () => en,
  el: async () => (await import("./el")).el,
  es: async () => (await import("./es")).es,
};
export type Language = keyof typeof languages;

const wanted = computed((): Language => {
  const chosen = settings.value.language;
  const tags = chosen === "auto" ? navigator.languages.map((tag) => tag.split("-")[0]) : [chosen];
  return tags.find((tag): tag is Language => tag !== undefined && tag in languages) ?? "en";
});

const inUse = signal<{ tag: Language; words: Words }>({ tag: "en", words: en });
const failed = signal<Language | undefined>(undefined);

export const language = computed(() => inUse.value.tag);

/** The words of the current language. A component that calls it is redrawn when the language changes. */
export const t = (): Words => inUse.value.words;

/** The wanted language could not be fetched, so the one before it stays. */
export const languageIsMissing = computed(() => failed.value === wanted.value && language.value !== wanted.value);

/** Resolves once the first language has come, or has failed to. */
export function followLanguage(): Promise<void> {
  return new Promise((resolve) => effect(() => void switchTo(wanted.value).then(resolve)));
}

async function switchTo(tag: Language): Promise<void> {
  try {
    const words = await languages[tag]();
    if (wanted.peek() === tag) inUse.value = { tag, words };
  } catch {
    failed.value = tag;
  }
}
