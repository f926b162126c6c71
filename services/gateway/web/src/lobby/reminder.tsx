import { TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { link, route } from "../router";
import { feed } from "../table/current";
import { playedAt, successorOf } from "./rematch";
import { openTableId, seatedAt, setAsideTable, tableById, tiedTo } from "./view";

/** A bar that leads to the player's seat, when the page that they are on does not. */
export function SeatReminder() {
  const { page, code } = route.value;
  const open = openTableId.value;
  const own = seatedAt.value;
  if (page === "" || page === "room" || open === own?.id) return null;

  // The stream does not tell of a daily deal that is set aside.
  const table = tableById(open);
  const ownDaily = table?.occasion?.dailyDate && table.state === TableState.PLAYING && playedAt(table);
  if ((ownDaily || open === setAsideTable.value?.id) && tiedTo.value?.state !== TableState.PLAYING) {
    return <Bar href={link("join", open)} text={t().oldGame.setAside} action={t().oldGame.resume} />;
  }
  if (own) {
    const myTurn = feed.value?.tableId === own.id && feed.value.prompt;
    const text = myTurn ? `${t().yourTurn}.` : t().youHaveASeat;
    return <Bar href={link("table", own.id, own.code)} text={text} action={t().backToTable} />;
  }
  // Somebody who was sent a table's address has no button for the rematch.
  if (table ? !table.startCancelled || playedAt(table) : !successorOf(open)) return null;
  return <Bar href={link("join", open, code)} text={t().startCalledOff} action={t().sitAtSuccessor} />;
}

function Bar({ href, text, action }: { href: string; text: string; action: string }) {
  return (
    <a class="reminder" href={href}>
      {text} <u>{action}</u>
    </a>
  );
}
