import type { Rules } from "../gen/corazones/game/v1/game_pb";
import type { Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";

export const houseRules = [
  "queenBreaksHearts",
  "pointsOnFirstTrick",
  "jackOfDiamonds",
  "moonSubtracts",
  "noPassing",
] as const;

export const turnTime = (seconds: number): string => (seconds % 60 ? t().seconds(seconds) : t().minutes(seconds / 60));

interface Props {
  rules?: Rules;
  seconds?: number;
  rated: boolean;
  private?: boolean;
}

/** What a game is played for and by, as a row of tags. */
export function Terms({ rules, seconds, rated, private: hidden }: Props) {
  return (
    <ul class="tags">
      <li class={rated ? "bright" : undefined}>{rated ? t().rated : t().unrated}</li>
      {hidden && <li>{t().private}</li>}
      <li>{t().playingTo(rules?.targetScore || 50)}</li>
      {seconds !== undefined && <li>{t().perTurn(turnTime(seconds))}</li>}
      {houseRules.map((rule) => rules?.[rule] && <li key={rule}>{t().houseRule[rule]}</li>)}
    </ul>
  );
}

export function TableTerms({ table }: { table: Table }) {
  return <Terms {...table} seconds={Number(table.turnTime?.seconds ?? 30)} />;
}
