import { language } from "../i18n";
import { clubs as el } from "../i18n/el/clubs";
import { clubs as en } from "../i18n/en/clubs";
import { clubs as es } from "../i18n/es/clubs";

/** The words of the clubs' pages in the current language. */
export const words = () => ({ en, el, es })[language.value];
