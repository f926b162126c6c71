import { language } from "../i18n";
import { daily as el } from "../i18n/el/daily";
import { daily as en } from "../i18n/en/daily";
import { daily as es } from "../i18n/es/daily";

/** The daily deal's words in the current language. */
export const words = () => ({ en, el, es })[language.value];
