// The ways to take a seat and to give it up.
import { batch } from "@preact/signals";
import { lobby } from "../api/clients";
import { BotLevel } from "../gen/corazones/game/v1/game_pb";
import { type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { go, link } from "../router";
import { settings } from "../settings";
import { playerAt, seats } from "../table/seats";
import { notify } from "../ui/notices";
import { giveUpSeat, ownTable, seatedAt } from "./view";

export const botLevels = { easy: BotLevel.EASY, medium: BotLevel.MEDIUM, expert: BotLevel.EXPERT };
export const chosenBotLevel = (): BotLevel => botLevels[settings.value.bots];

export function goToOwn(table?: Table, replace = false): void {
  if (!table) return;
  batch(() => {
    // The stream may have been quicker than the answer, and then it knows more.
    if (ownTable.value?.id !== table.id) ownTable.value = table;
    go(link("table", table.id), { replace });
  });
}

export async function sitDown(seating: Promise<{ table?: Table }>): Promise<void> {
  goToOwn((await seating).table);
}

export async function fillWithBots(table?: Table): Promise<{ table?: Table }> {
  let filled = table;
  for (const seat of seats) {
    if (filled?.state !== TableState.WAITING || playerAt(filled.players, seat)) continue;
    filled = (await lobby.addBot({ tableId: filled.id, seat, level: chosenBotLevel() })).table;
  }
  return { table: filled };
}

/** Private, so that no stranger takes a seat meanwhile, and with the longest clock that moves the practice rating. */
export async function playBots(): Promise<void> {
  const { table } = await lobby.openTable({ private: true, turnTime: { seconds: 60n } });
  await sitDown(fillWithBots(table));
}

/** Invites somebody to the player's table, and opens one first if there is none. */
export async function invite(userId: string, name: string): Promise<void> {
  const waiting = seatedAt.value;
  const table = waiting ?? (await lobby.openTable({})).table;
  if (!waiting) goToOwn(table);
  await lobby.invite({ userId, tableId: table?.id });
  notify(t().invited(isolate(name)));
}

export async function leave(tableId: string): Promise<void> {
  await giveUpSeat(tableId);
  go(link());
}
