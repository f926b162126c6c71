import { language } from "../i18n";
import { lesson as el } from "../i18n/el/lesson";
import { lesson as en } from "../i18n/en/lesson";
import { lesson as es } from "../i18n/es/lesson";

/** The coach's words in the current language. */
export const words = () => ({ en, el, es })[language.value];
