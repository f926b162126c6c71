import type { MessageInitShape } from "@bufbuild/protobuf";
import { lobby } from "../api/clients";
import { reasonOf } from "../api/refusal";
import type { OpenTableRequestSchema, Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { load, save } from "../storage";

export type TableSettings = Exclude<MessageInitShape<typeof OpenTableRequestSchema>, { $typeName: string }>;

const key = "corazones.unwantedClock.v1";

/**
 * Opens a table for people. A player has one untimed game at a time, so with an old one unfinished the table
 * opens without that option: the old game matters only if the host ends up alone with bots.
 */
export async function openTable(chosen: TableSettings): Promise<{ table?: Table }> {
  const settings = { quietSpectators: true, ...chosen };
  try {
    return await lobby.openTable(settings);
  } catch (error) {
    if (reasonOf(error) !== "GAME_SET_ASIDE") throw error;
    const opened = await lobby.openTable({ ...settings, untimed: false });
    save(key, { id: opened.table?.id, unrated: settings.unrated });
    return opened;
  }
}

/** The settings that the host asked for, if their table had to open without `untimed`. */
export function settingsWithheld(table: Table): TableSettings | undefined {
  const { id, roomId, rules, turnTime, private: hidden, allowPrograms, quietSpectators } = table;
  const noted = load<{ id: string; unrated?: boolean }>(key);
  if (noted?.id !== id) return undefined;
  return {
    roomId,
    rules,
    turnTime,
    private: hidden,
    allowPrograms,
    quietSpectators,
    unrated: noted.unrated,
    untimed: true,
  };
}
