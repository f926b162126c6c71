import { lobby } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { t } from "../i18n";
import { link } from "../router";
import { Failure, Spinner, useLoad } from "../ui/load";
import { goToOwn } from "./actions";

/** Where an invitation link leads. It takes a seat, and gives way to the table. */
export function Join({ id, code }: { id: string; code: string }) {
  const { error, reload } = useLoad(async (signal) => {
    goToOwn((await lobby.joinTable({ tableId: id, code }, { signal })).table, true);
  }, id + code);
  if (error === undefined) return <Spinner />;
  return (
    <Failure error={error} retry={reasonOf(error) === "NO_SUCH_TABLE" ? undefined : reload}>
      {id && reasonOf(error) === "TABLE_FULL" && (
        <a class="button primary" href={link("table", id, code)}>
          {t().watch}
        </a>
      )}
      <a class="button" href={link()}>
        {t().toLobby}
      </a>
    </Failure>
  );
}
