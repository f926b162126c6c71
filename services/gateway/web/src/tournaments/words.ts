import type { Format } from "../gen/corazones/tournament/v1/tournament_pb";
import { language } from "../i18n";
import { tournaments as el } from "../i18n/el/tournaments";
import { tournaments as en } from "../i18n/en/tournaments";
import { tournaments as es } from "../i18n/es/tournaments";

/** The words of tournaments in the current language. */
export const words = () => ({ en, el, es })[language.value];

export const formatName = (format: Format): string => words().formats[format - 1] ?? "";

export const percent = (score: number): string =>
  (score / 100).toLocaleString(language.value, { style: "percent", minimumFractionDigits: 1 });
