import { useState } from "preact/hooks";
import type { Club } from "../gen/corazones/club/v1/club_pb";
import { t } from "../i18n";
import { NewTable } from "../lobby/new-table";
import { RoomTables } from "../lobby/room";
import { RoomChat } from "../lobby/room-chat";
import { roomId, roomTables, tiedTo } from "../lobby/view";
import { Icon } from "../ui/icon";
import { Spinner } from "../ui/load";
import { organises } from "./about";
import { SeatFour } from "./seat-four";
import { words } from "./words";

/** The club's tables, who is there, and its chat. */
export function Room({ club }: { club: Club }) {
  const [open, setOpen] = useState<"table" | "four">();
  const close = () => setOpen(undefined);
  // Until its stream has answered, the chat is still that of the room before.
  if (roomId.value !== club.id || !roomTables.value) return <Spinner />;
  return (
    <div class="halves">
      <section class="panel rooms">
        <h2>{t().tables}</h2>
        <div class="actions">
          {!tiedTo.value && (
            <button type="button" class="primary" onClick={() => setOpen("table")}>
              <Icon name="plus" /> {t().newTable}
            </button>
          )}
          {organises(club) && (
            <button type="button" onClick={() => setOpen("four")}>
              <Icon name="people" /> {words().seatFour}
            </button>
          )}
        </div>
        <RoomTables />
      </section>
      <RoomChat />
      {open === "table" && <NewTable rules={club.rules} onClose={close} />}
      {open === "four" && <SeatFour club={club} onClose={close} />}
    </div>
  );
}
