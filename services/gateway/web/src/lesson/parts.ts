// What the lesson adds to a table. It is fetched on demand, with its words.
import type { TableState } from "../table/state";
import { onDemand } from "../ui/on-demand";
import { lesson } from "./start";

export const Coach = onDemand(async () => (await import("./coach")).Coach);
export const Debrief = onDemand(async () => (await import("./coach")).Debrief, { quiet: true });

export const isCoached = (tableId: string, { seat }: TableState): boolean =>
  seat > 0 && lesson.value?.tableId === tableId && !lesson.value.dismissed;
