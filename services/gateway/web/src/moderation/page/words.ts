import { language } from "../../i18n";
import { moderators as el } from "../../i18n/el/moderators";
import { moderators as en } from "../../i18n/en/moderators";
import { moderators as es } from "../../i18n/es/moderators";

/** This page's words in the current language. */
export const words = () => ({ en, el, es })[language.value];
