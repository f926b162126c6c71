// The lobby as the player sees it. stream.ts keeps these signals current.
import { computed, signal } from "@preact/signals";
import {
  type Friend,
  type HeldSeat,
  type Invitation,
  type PeopleList,
  type Table,
  type TableList,
  TableState,
} from "../gen/corazones/lobby/v1/lobby_pb";
import { route } from "../router";
import { isBot } from "../table/seats";

export const roomTables = signal<TableList | undefined>(undefined);
export const people = signal<PeopleList | undefined>(undefined);
export const invitations = signal<Invitation[]>([]);
export const friends = signal<Friend[]>([]);
/** The stream is up and has sent the friends, so an empty list means that there are none. */
export const friendsKnown = signal(false);
export const ownTable = signal<Table | undefined>(undefined);
export const watchedTable = signal<Table | undefined>(undefined);
export const setAsideTable = signal<Table | undefined>(undefined);

/** The holds that the player's table no longer lists, as they last were. The server shows each for two minutes. */
export const pastHolds = signal<HeldSeat[]>([]);

/** The table that the player is giving up, so that its loss is no news to them. */
export const leaving = signal("");

/** Rises whenever friends, requests or blocks may have changed. */
export const relationsVersion = signal(0);

/** The table at which the player has a seat now. */
export const seatedAt = computed(() => {
  const table = ownTable.value;
  return table?.state === TableState.WAITING || table?.state === TableState.PLAYING ? table : undefined;
});

export const isAgainstBots = (table: Table): boolean => table.players.filter(isBot).length === 3;

export const hasNoClock = (table: Table): boolean => table.untimed && isAgainstBots(table);

/** The seat that keeps the player from another. A game without a clock does not: it is set aside. */
export const tiedTo = computed(() => (seatedAt.value && !hasNoClock(seatedAt.value) ? seatedAt.value : undefined));

/** The player's one unfinished game without a clock, in play or set aside. The daily deal comes on top of it. */
export const untimedGame = computed(() =>
  [setAsideTable.value, tiedTo.value ? undefined : seatedAt.value].find((table) => table && !table.occasion?.dailyDate),
);

export const isInvitedTo = (id: string): boolean => invitations.value.some(({ table }) => table?.id === id);

export const tableById = (id: string): Table | undefined =>
  [ownTable.value, watchedTable.value].find((table) => table?.id === id);

/** The club that the player was last found to be a member of. Only a member may watch its room. */
export const ownClubId = signal("");

/** Empty for the default room. */
export const roomId = computed(() => {
  const { page, id } = route.value;
  return page === "room" || (page === "club" && id === ownClubId.value) ? id : "";
});

/** The table whose page is open, or "". */
export const openTableId = computed(() => (route.value.page === "table" ? route.value.id : ""));

export const reopenings = signal(0);

/** Starts over from a snapshot, as after blocking somebody whose words are still in view. */
export function reopenLobby(): void {
  reopenings.value++;
}
