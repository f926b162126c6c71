import { computed, effect } from "@preact/signals";
import { amGuest, myId } from "../api/session";
import { openTableId, ownClubId, tableById } from "../lobby/view";

const clubOfTable = computed(() => tableById(openTableId.value)?.occasion?.clubId);

/** Finds out whether the player is in the club at whose table they are, if they did not come by its page. */
export function followMembership(): void {
  effect(() => {
    void myId.value;
    ownClubId.value = "";
  });
  effect(() => {
    const clubId = clubOfTable.value;
    if (clubId && !amGuest.value && clubId !== ownClubId.peek()) check(clubId).catch(() => {});
  });
}

async function check(clubId: string): Promise<void> {
  const { club } = await (await import("./client")).clubs.getClub({ clubId });
  if (club?.ownRole && clubOfTable.value === clubId) ownClubId.value = clubId;
}
