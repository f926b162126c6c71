import { signal } from "@preact/signals";
import { Presence, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { isolate, t } from "../i18n";
import { Dialog } from "../ui/dialog";
import { InvitationLink } from "./invitation-link";
import { seatedAt } from "./view";

/** Somebody who has just been invited, and is offline or in a game. */
export const absentGuest = signal<{ tableId: string; userId: string; name: string; presence: Presence } | undefined>(
  undefined,
);

/** Tells the sender that no quick answer is likely, and offers the link to send some other way. */
export function AbsentGuest() {
  const guest = absentGuest.value;
  const table = seatedAt.value;
  if (!guest || table?.id !== guest.tableId || table.state !== TableState.WAITING) return null;
  if (table.players.some(({ userId }) => userId === guest.userId)) return null;
  const words = t().invitees;
  const playing = guest.presence === Presence.PLAYING;
  const close = () => {
    absentGuest.value = undefined;
  };
  return (
    <Dialog title={(playing ? words.isPlaying : words.isOffline)(isolate(guest.name))} onClose={close}>
      <p>{playing ? words.playingMeans : words.offlineMeans}</p>
      <InvitationLink table={table} />
    </Dialog>
  );
}
