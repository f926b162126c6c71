import { bytesToHex } from "@noble/hashes/utils";
import { useMemo, useState } from "preact/hooks";
import { myId } from "../api/session";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { t } from "../i18n";
import { witnessOf } from "../table/witness";
import { RoundOfGame } from "../tournaments/parts";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { audit, verdictOf } from "./audit";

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
  const uncut = !!game.occasion && game.cuts.every((cut) => cut.length === 0);
  const sentences = {
    fair: t().dealIsFair,
    consistent: uncut ? t().dealIsUncut : t().dealIsConsistent,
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
      <Findings findings={findings} sentence={sentences[verdictOf(findings)]} claims={t().claims} />
      {findings.cut === false && <p class="muted">{t().cutElsewhere}</p>}
      <Numbers numbers={numbers} />
      {game.occasion?.tournamentId && myId.value && <RoundOfGame game={game} />}
    </>
  );
}

interface FindingsProps<Claim extends string> {
  findings: Record<Claim, boolean | undefined>;
  /** The verdict in words. */
  sentence: string;
  claims: Record<Claim, string>;
}

/** A verdict, and each claim that could be tested. A cut that was not used is no failure. */
export function Findings<Claim extends string>({ findings, sentence, claims }: FindingsProps<Claim>) {
  const verdict = verdictOf(findings);
  const shown = { ...findings, ...(verdict === "cutUnused" && { cut: undefined }) };
  return (
    <>
      <p class={verdict === "false" ? "error" : verdict === "fair" ? "note" : "note plain"}>{sentence}</p>
      <ul class="findings">
        {(Object.entries(shown) as [Claim, boolean | undefined][]).map(
          ([claim, holds]) =>
            holds !== undefined && (
              <li key={claim}>
                <Icon
                  name={holds ? "check" : "close"}
                  class={holds ? "up" : "down"}
                  label={holds ? t().holds : t().fails}
                />
                {claims[claim]}
              </li>
            ),
        )}
      </ul>
    </>
  );
}

/** Labelled numbers in hex, for somebody who wants to check them elsewhere. Those that are missing are left out. */
export function Numbers({ numbers }: { numbers: (string | undefined)[][] }) {
  return (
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
  );
}
