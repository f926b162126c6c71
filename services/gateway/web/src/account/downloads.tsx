import { toJsonString } from "@bufbuild/protobuf";
import { useEffect, useState } from "preact/hooks";
import { accounts } from "../api/clients";
import { ExportAccountResponseSchema } from "../gen/corazones/account/v1/account_pb";
import { explain, t } from "../i18n";
import { exportGames, type Format } from "../records/export";
import { Button } from "../ui/button";
import { download } from "../ui/download";

async function downloadAccount(): Promise<void> {
  const account = await accounts.exportAccount({});
  download("corazones-account.json", [toJsonString(ExportAccountResponseSchema, account, { prettySpaces: 2 }), "\n"]);
}

export function Downloads() {
  const [format, setFormat] = useState<Format>();
  const [status, setStatus] = useState<{ games: number; done?: boolean; error?: unknown }>();
  const words = t().downloads;

  useEffect(() => {
    if (!format) return;
    const stop = new AbortController();
    let games = 0;
    const progress = (count: number) => {
      games = count;
      setStatus({ games });
    };
    progress(0);
    exportGames(format, progress, stop.signal)
      .then((parts) => {
        if (stop.signal.aborted) return;
        if (games > 0) download(`corazones-games.${format}`, parts);
        setStatus({ games, done: true });
      })
      .catch((error) => setStatus({ games, error }))
      .finally(() => stop.signal.aborted || setFormat(undefined));
    return () => stop.abort();
  }, [format]);

  return (
    <section class="panel">
      <h2>{words.title}</h2>
      <p class="muted">{words.means}</p>
      <div class="actions">
        <Button onClick={downloadAccount}>{words.account}</Button>
        {(["jsonl", "csv"] as const).map((each) => (
          <button key={each} type="button" aria-busy={format === each} onClick={() => setFormat(format ?? each)}>
            {words[each]}
          </button>
        ))}
      </div>
      <div class="title-row" role="status">
        {status?.error !== undefined && <p class="error">{explain(status.error)}</p>}
        {status?.done && <p>{status.games > 0 ? words.done(status.games) : t().noGames}</p>}
        {format && (
          <>
            <p>{words.progress(status?.games ?? 0)}</p>
            <button type="button" class="small" onClick={() => setFormat(undefined)}>
              {t().cancel}
            </button>
          </>
        )}
      </div>
    </section>
  );
}
