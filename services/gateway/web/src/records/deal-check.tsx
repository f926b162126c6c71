import { bytesToHex } from "@noble/hashes/utils";
import { useMemo, useState } from "preact/hooks";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { t } from "../i18n";
import { witnessOf } from "../table/witness";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { audit, type Findings, verdictOf } from "./audit";

export function DealCheck({ game }: { game: Game }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="shield" /> {t().checkDeal}
      </button>
      {open && (
        <Dialog title={t().checkDeal} onClose={() => setOpen(false)}>
          <Report game={game} />
        </Dialog>
      )}
    </>
  );
}

function Report({ game }: { game: Game }) {
  const witness = witnessOf(game.tableId);
  const findings = useMemo(() => audit(game, witnessOf(game.tableId)), [game]);
  const verdict = verdictOf(findings);
  const shown: Findings = { ...findings, cut: verdict === "cutUnused" ? undefined : findings.cut };
  const sentences = {
    fair: t().dealIsFair,
    consistent: t().dealIsConsistent,
    cutUnused: t().cutUnused,
    false: t().dealFails,
  };
  const numbers = [
    [t().commitment, witness?.commitment ?? bytesToHex(game.commitment)],
    [t().seed, bytesToHex(game.seed)],
    [t().yourCut, witness?.cut],
  ];
  return (
    <>
      <p class={verdict === "false" ? "error" : verdict === "fair" ? "note" : "note plain"}>{sentences[verdict]}</p>
      <ul class="findings">
        {(Object.entries(shown) as [keyof Findings, boolean | undefined][]).map(
          ([claim, holds]) =>
            holds !== undefined && (
              <li key={claim}>
                <Icon
                  name={holds ? "check" : "close"}
                  class={holds ? "up" : "down"}
                  label={holds ? t().holds : t().fails}
                />
                {t().claims[claim]}
              </li>
            ),
        )}
      </ul>
      {findings.cut === false && <p class="muted">{t().cutElsewhere}</p>}
      <details>
        <summary>{t().theNumbers}</summary>
        {numbers.map(
          ([label, hex]) =>
            hex && (
              <p key={label}>
                <small>{label}</small>
                <code>{hex}</code>
              </p>
            ),
        )}
      </details>
    </>
  );
}
