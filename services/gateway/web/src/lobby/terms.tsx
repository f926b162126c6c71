import type { Rules } from "../gen/corazones/game/v1/game_pb";
import type { Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { isBot } from "../table/seats";

export const houseRules = [
  "queenBreaksHearts",
  "pointsOnFirstTrick",
  "jackOfDiamonds",
  "moonSubtracts",
  "noPassing",
] as const;

export const turnTime = (seconds: number): string => (seconds % 60 ? t().seconds(seconds) : t().minutes(seconds / 60));

/** The house rules that are in force, each in a few words. */
export const houseRulesInWords = (rules?: Rules): string[] =>
  houseRules.filter((rule) => rules?.[rule]).map((rule) => t().houseRule[rule]);

interface Props {
  rules?: Rules;
  seconds?: number;
  rated: boolean;
  practice?: boolean;
  /** No clock runs, whatever `seconds` says. */
  untimed?: boolean;
  private?: boolean;
}

/** What a game is played for and by, as a row of tags. */
export function Terms({ rules, seconds, rated, practice, untimed, private: hidden }: Props) {
  return (
    <ul class="tags">
      <li class={rated ? "bright" : undefined}>{rated ? t().rated : practice ? t().practiceTag : t().unrated}</li>
      {hidden && <li>{t().private}</li>}
      <li>{t().playingTo(rules?.targetScore || 50)}</li>
      {untimed ? <li>{t().withoutClock}</li> : seconds !== undefined && <li>{t().perTurn(turnTime(seconds))}</li>}
      {houseRulesInWords(rules).map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ul>
  );
}

export function TableTerms({ table }: { table: Table }) {
  const untimed = table.untimed && table.players.filter(isBot).length === 3;
  return <Terms {...table} untimed={untimed} seconds={Number(table.turnTime?.seconds ?? 30)} />;
}
