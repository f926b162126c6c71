import type { lesson } from "../i18n/en/lesson";

/** A few sentences on one topic: as much as the coach shows at a time. */
export interface Note {
  topic: keyof typeof lesson.topics;
  text: string;
}

export const note = (topic: Note["topic"], ...sentences: (string | false | undefined)[]): Note => ({
  topic,
  text: sentences.filter(Boolean).join(" "),
});
