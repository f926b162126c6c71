import { lobby } from "../api/clients";
import { isTransient, reasonOf } from "../api/refusal";
import { TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { goAfter, link } from "../router";
import { Button } from "../ui/button";
import { Failure, Spinner, useLoad } from "../ui/load";
import { goToOwn } from "./actions";
import { admitsMe } from "./admission";
import { tiedTo } from "./view";

interface Props {
  id: string;
  code: string;
}

/** Where an invitation link leads. It takes a seat and gives way to the table, or says what can be done instead. */
export function Join({ id, code }: Props) {
  const { error, reload } = useLoad(async (signal) => {
    goToOwn((await lobby.joinTable({ tableId: id, code }, { signal })).table, true);
  }, id + code);
  if (error === undefined) return <Spinner />;
  const reason = reasonOf(error);
  if (reason === "TABLE_FULL") return <Full id={id} code={code} error={error} />;
  if (reason === "ALREADY_SEATED") return <SeatedElsewhere id={id} code={code} error={error} />;
  return (
    <Failure error={error} retry={isTransient(error) || reason === "RATE_LIMITED" ? reload : undefined}>
      <ToLobby />
    </Failure>
  );
}

function ToLobby() {
  return (
    <a class="button" href={link()}>
      {t().toLobby}
    </a>
  );
}

function Full({ id, code, error }: Props & { error: unknown }) {
  const found = useLoad(() => lobby.getTable({ tableId: id, code }), id + code);
  if (!found.value && found.error === undefined) return <Spinner />;
  const table = found.value?.table;
  const address = link("table", table?.id, code);
  const askForSeat = () => goAfter(lobby.askForSeat({ tableId: table?.id, code }), () => address, { replace: true });
  const mayAsk = table?.takesLatecomers && admitsMe(table);
  const words = mayAsk ? t().latecomers.begunWithout : table?.state === TableState.WAITING && t().invitees.allKept;
  return (
    <Failure error={words || error}>
      {mayAsk && (
        <Button class="primary" onClick={askForSeat}>
          {t().latecomers.ask}
        </Button>
      )}
      {table && (
        <a class={mayAsk ? "button" : "button primary"} href={address}>
          {t().watch}
        </a>
      )}
      <ToLobby />
    </Failure>
  );
}

function SeatedElsewhere({ id, code, error }: Props & { error: unknown }) {
  async function move() {
    goToOwn((await lobby.joinTable({ tableId: id, code, leaveWaitingTable: true })).table, true);
  }
  return (
    <Failure error={error}>
      {tiedTo.value?.state === TableState.WAITING && (
        <Button class="primary" onClick={move}>
          {t().changeTables}
        </Button>
      )}
      <ToLobby />
    </Failure>
  );
}
