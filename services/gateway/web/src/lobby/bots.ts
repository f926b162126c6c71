// Seating bots, which may start a game alone against them. Such a game has no clock unless its host chose one.
import { lobby } from "../api/clients";
import { reasonOf } from "../api/refusal";
import type { BotLevel, Seat } from "../gen/corazones/game/v1/game_pb";
import { type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { isBot, playerAt, seats } from "../table/seats";
import { chosenBotLevel, giveUpSeat, goToOwn } from "./actions";
import { settingsWithheld, type TableSettings } from "./open-table";
import { clearWayForNewGame } from "./set-aside";
import { untimedGame } from "./view";

async function seatBots(table: Table | undefined, levels: BotLevel[]): Promise<Table | undefined> {
  let filled = table;
  for (const level of levels) {
    if (filled?.state !== TableState.WAITING) break;
    const { players, id } = filled;
    const seat = seats.find((each) => !playerAt(players, each));
    filled = (await lobby.addBot({ tableId: id, seat, level })).table;
  }
  return filled;
}

const threeBots = (): BotLevel[] => Array(3).fill(chosenBotLevel());

/**
 * Private, so that no stranger takes a seat meanwhile. The turn time is the longest that leaves it a practice game.
 * `onOpen` hears of the table before its game starts.
 */
export async function startAlone(
  level: BotLevel,
  rules?: TableSettings["rules"],
  onOpen?: (tableId: string) => void,
): Promise<void> {
  if (!(await clearWayForNewGame())) return;
  try {
    const { table } = await lobby.openTable({
      private: true,
      untimed: true,
      quietSpectators: true,
      turnTime: { seconds: 60n },
      rules,
    });
    if (!table) return;
    onOpen?.(table.id);
    // All at once, since each round trip shows on a phone.
    const free = seats.filter((seat) => !playerAt(table.players, seat));
    const answers = await Promise.all(free.map((seat) => lobby.addBot({ tableId: table.id, seat, level })));
    goToOwn(answers.find((answer) => answer.table?.state !== TableState.WAITING)?.table ?? table);
  } catch (error) {
    // The stream had yet to tell of the old game.
    if (reasonOf(error) === "GAME_SET_ASIDE" && untimedGame.value) return startAlone(level, rules, onOpen);
    throw error;
  }
}

export const playBots = (): Promise<void> => startAlone(chosenBotLevel());

/** Fills every free seat of the host's table, which starts the game. */
export async function startWithBots(table: Table): Promise<void> {
  const bots = table.players.filter(isBot);
  const alone = table.players.length === bots.length + 1;
  const withheld = alone ? settingsWithheld(table) : undefined;
  if (alone && (table.untimed || withheld) && !(await clearWayForNewGame())) return;
  if (!withheld) return void (await seatBots(table, threeBots()));

  // A table's settings cannot change, so one like it takes its place.
  await giveUpSeat(table.id);
  const { table: untimed } = await lobby.openTable(withheld);
  goToOwn(untimed, true);
  await seatBots(untimed, [...bots.map(({ botLevel }) => botLevel), ...threeBots()]);
}

export async function addBot(table: Table, seat: Seat): Promise<void> {
  if (table.players.length === 3) await startWithBots(table);
  else await lobby.addBot({ tableId: table.id, seat, level: chosenBotLevel() });
}
