import { language } from "../i18n";
import { review as el } from "../i18n/el/review";
import { review as en } from "../i18n/en/review";
import { review as es } from "../i18n/es/review";

/** The words of reviews and puzzles in the current language. */
export const words = () => ({ en, el, es })[language.value];
