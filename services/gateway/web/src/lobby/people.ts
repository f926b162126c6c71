import type { Person } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";

/** A deleted account has no name. */
export const nameOfPerson = (person?: Pick<Person, "name">): string => person?.name || t().deletedPlayer;

/** A person's name, or a program's with its label, ready to stand in a sentence. */
export const mention = (person?: { name: string; program?: boolean }): string =>
  isolate(nameOfPerson(person)) + (person?.program ? ` (${t().programLabel})` : "");
