import { language } from "../i18n";

/** A figure to one decimal place, with the language's decimal mark and a true minus sign. */
export const decimal = (value: number): string =>
  (Math.round(value * 10) / 10 || 0).toLocaleString(language.value, { minimumFractionDigits: 1 }).replace("-", "−");
