// The part of a form that chooses a game's rules: `<RulesFields />` inside it, and `rulesFrom` when it is sent.
import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { type Rules, RulesSchema } from "../gen/corazones/game/v1/game_pb";
import { t } from "../i18n";
import { Check, Choice, Field } from "../ui/form";
import { houseRules, turnTime } from "./terms";

interface Props {
  /** What the fields start with. */
  rules?: Partial<Rules>;
  /** A target is not offered: the game is a number of hands. */
  onlyHands?: boolean;
}

export function RulesFields({ rules, onlyHands }: Props) {
  const [chosen, setChosen] = useState(!!rules?.handCount);
  const byHands = onlyHands || chosen;
  const length = byHands
    ? { name: "hands", label: t().handCount, min: 1, max: 40, defaultValue: String(rules?.handCount || 4) }
    : { name: "target", label: t().targetScore, min: 25, max: 200, defaultValue: String(rules?.targetScore || 50) };
  return (
    <>
      {!onlyHands && (
        <Choice
          legend={t().gameEnds}
          options={[
            [false, t().atAScore],
            [true, t().afterHands],
          ]}
          value={chosen}
          onChange={setChosen}
        />
      )}
      <Field key={length.name} type="number" {...length} />
      <fieldset>
        <legend>{t().houseRules}</legend>
        {houseRules.map((rule) => (
          <Check key={rule} name={rule} label={t().houseRule[rule]} defaultChecked={rules?.[rule]} />
        ))}
      </fieldset>
    </>
  );
}

export const rulesFrom = (field: (name: string) => string): Rules =>
  create(RulesSchema, {
    targetScore: Number(field("target")),
    handCount: Number(field("hands")),
    ...Object.fromEntries(houseRules.map((rule) => [rule, !!field(rule)])),
  });

export function TurnTimeChoice({ seconds, onChange }: { seconds: number; onChange(seconds: number): void }) {
  const options = [10, 30, 60, 120, 300].map((each) => [each, turnTime(each)] as const);
  return <Choice legend={t().turnTime} options={options} value={seconds} onChange={onChange} />;
}
