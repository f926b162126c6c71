// The ways to take a seat and to give it up.
import { batch } from "@preact/signals";
import { lobby } from "../api/clients";
import { BotLevel } from "../gen/corazones/game/v1/game_pb";
import { Presence, type Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { go, goAfter, link } from "../router";
import { settings } from "../settings";
import { wayBack } from "../table/way-back";
import { notify } from "../ui/notices";
import { absentGuest } from "./absent-guest";
import { openTable } from "./open-table";
import { leaving, ownTable, pastHolds, setAsideTable, tableById, tiedTo } from "./view";

export const botLevels = { easy: BotLevel.EASY, medium: BotLevel.MEDIUM, expert: BotLevel.EXPERT };
export const chosenBotLevel = (): BotLevel => botLevels[settings.value.bots];

/** It takes the player from any page, since a game does not wait long for them. */
export function goToOwn(table?: Table, replace = false): void {
  if (!table) return;
  batch(() => {
    // The stream may have been quicker than the answer, and then it knows more.
    if (ownTable.value?.id !== table.id) {
      ownTable.value = table;
      pastHolds.value = [];
    }
    go(link("table", table.id, table.code), { replace });
  });
}

export async function sitDown(seating: Promise<{ table?: Table }>): Promise<void> {
  goToOwn((await seating).table);
}

/** Takes a seat at a table. One at a waiting table is given up for it, but only if it is to be had. */
export const moveTo = (tableId: string): Promise<void> =>
  sitDown(lobby.joinTable({ tableId, leaveWaitingTable: true }));

/** Invites somebody to the player's table, which keeps a seat for them. It opens a table first if there is none. */
export async function invite(userId: string, name: string, program = false): Promise<void> {
  const own = tiedTo.value;
  const table = own ?? (await openTable({ untimed: true, allowPrograms: program })).table;
  if (!table) return;
  const { presence } = await lobby.invite({ userId, tableId: table.id }).catch(async (error) => {
    // The table was opened for this guest alone.
    if (!own) await giveUpSeat(table.id).catch(() => {});
    throw error;
  });
  if (!own) goToOwn(table);
  if (presence === Presence.OFFLINE || presence === Presence.PLAYING) {
    absentGuest.value = { tableId: table.id, userId, name, presence };
  } else {
    notify(t().invited(isolate(name)));
  }
}

/** The stream may show the seat gone before the call returns, and that is then no news to the player. */
export async function giveUpSeat(tableId: string): Promise<void> {
  leaving.value = tableId;
  try {
    await lobby.leaveTable({ tableId });
    for (const held of [ownTable, setAsideTable]) if (held.value?.id === tableId) held.value = undefined;
  } finally {
    leaving.value = "";
  }
}

export function leave(tableId: string): Promise<void> {
  const { href } = wayBack(tableById(tableId)?.occasion);
  return goAfter(giveUpSeat(tableId), () => href);
}
