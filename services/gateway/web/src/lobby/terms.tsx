import type { Occasion, Rules } from "../gen/corazones/game/v1/game_pb";
import type { Table } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { hasNoClock, isAgainstBots } from "./view";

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

/** What ends the game: a number of hands, or a total. */
export const lengthInWords = (rules?: Rules): string =>
  rules?.handCount ? t().hands(rules.handCount) : t().playingTo(rules?.targetScore || 50);

/** Which hand this is, and of how many if that is fixed. */
export const handInWords = (number: number, rules?: Rules): string =>
  rules?.handCount ? t().handOf(number, rules.handCount) : t().handNumber(number);

interface Props {
  rules?: Rules;
  occasion?: Occasion;
  seconds?: number;
  rated: boolean;
  practice?: boolean;
  /** For the lobby, which cannot tell whether such a game is practice. */
  againstBots?: boolean;
  /** No clock runs, whatever `seconds` says. */
  untimed?: boolean;
  private?: boolean;
  allowPrograms?: boolean;
}

/** What a game is played for and by, as a row of tags. */
export function Terms({
  rules,
  occasion,
  seconds,
  rated,
  practice,
  againstBots,
  untimed,
  private: hidden,
  allowPrograms,
}: Props) {
  const unrated = practice ? t().practiceTag : againstBots ? t().againstBotsTag : t().unrated;
  return (
    <ul class="tags">
      <li class={rated ? "bright" : undefined}>{rated ? t().rated : unrated}</li>
      {occasion?.dailyDate ? (
        <li class="bright">{t().dailyDeal}</li>
      ) : (
        hidden && <li>{occasion?.clubId ? t().clubGame : t().private}</li>
      )}
      {allowPrograms && <li>{t().programs.allowed}</li>}
      <li>{lengthInWords(rules)}</li>
      {untimed ? <li>{t().withoutClock}</li> : seconds !== undefined && <li>{t().perTurn(turnTime(seconds))}</li>}
      {houseRulesInWords(rules).map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ul>
  );
}

export function TableTerms({ table }: { table: Table }) {
  return (
    <Terms
      {...table}
      againstBots={isAgainstBots(table)}
      untimed={hasNoClock(table)}
      seconds={Number(table.turnTime?.seconds ?? 30)}
    />
  );
}
