import { create, toJsonString } from "@bufbuild/protobuf";
import { bytesToHex } from "@noble/hashes/utils";
import { myId } from "../api/session";
import { GetRoundResponseSchema, type Round } from "../gen/corazones/tournament/v1/tournament_pb";
import { t } from "../i18n";
import { verdictOf } from "../records/audit";
import { Findings, Numbers } from "../records/deal-check";
import { download } from "../ui/download";
import { auditRound } from "./audit";
import { entryNoteOf } from "./entry-notes";
import { words } from "./words";

/** The check of a duplicate round that is over, and the round as a file. */
export function RoundProof({ round, gameSeed }: { round: Round; gameSeed?: Uint8Array }) {
  const { proof } = words();
  const note = entryNoteOf(round.tournamentId, myId.value);
  const findings = auditRound(round, note, gameSeed);
  const numbers = [
    [t().commitment, note?.commitments[round.number - 1] ?? bytesToHex(round.commitment)],
    [t().seed, bytesToHex(round.seed)],
    [t().yourCut, note?.cut],
  ];
  const verdict = verdictOf(findings);
  function save() {
    const json = toJsonString(GetRoundResponseSchema, create(GetRoundResponseSchema, { round }));
    download(`round-${round.tournamentId}-${round.number}.json`, [json]);
  }
  return (
    <>
      <Findings findings={findings} sentence={proof[verdict]} claims={proof.claims} />
      <Numbers numbers={numbers} />
      <div class="actions">
        <button type="button" class="small" onClick={save}>
          {proof.download}
        </button>
        <small>{proof.verify}</small>
      </div>
    </>
  );
}
