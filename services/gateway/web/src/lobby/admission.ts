// What guests and programs change at a table. The server decides; this only says so beforehand.
import { amGuest, amProgram } from "../api/session";
import type { Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { list, t } from "../i18n";
import { mention } from "./people";

/** The viewer's kind of account may sit here. */
export const admitsMe = (table: Table): boolean => !amProgram.value || table.allowPrograms;

/** Without a table, the invitation opens one that suits. */
export const mayInvite = ({ guest, program }: { guest?: boolean; program: boolean }, table?: Table): boolean =>
  !amGuest.value && !guest && (!program || !table || table.allowPrograms);

/** Why those who sit at a waiting table make it unrated, or why the viewer would. */
export function whyUnrated({ players, rated }: Table): string | undefined {
  const users = players.filter(({ userId }) => userId);
  const guests = users.filter(({ guest }) => guest);
  const programs = users.filter(({ program }) => program);
  if (guests.length > 0) return t().guest.makeUnrated(list(guests.map(mention)), guests.length);
  if (programs.length > 0 && programs.length < users.length) return t().programs.mixIsUnrated;
  return rated && amGuest.value ? t().guest.wouldMakeUnrated : undefined;
}
