import { tables } from "../api/clients";
import { type Card, cardOf } from "../cards/card";
import type { Option } from "../gen/corazones/game/v1/game_pb";
import { t } from "../i18n";
import { ask } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { report } from "../ui/notices";
import type { TableState } from "./state";

interface Props {
  tableId: string;
  state: TableState;
  disabled: boolean;
  onHint(turn: string, cards: Card[], options: Option[]): void;
}

// No event tells of a hint, and only the next snapshot will.
let hintedTableId = "";

/** The bulb. It asks first if the hint would cost something. */
export function Hint({ tableId, state, disabled, onHint }: Props) {
  async function show() {
    const costs = state.practice && !state.hinted && hintedTableId !== tableId;
    if (costs && !(await ask(t().hint, t().hintCosts, t().showHint))) return;
    const { turn, cards, options } = await tables.getHint({ tableId });
    hintedTableId = tableId;
    onHint(turn, cards.map(cardOf), options);
  }

  return (
    <button type="button" class="tool hint" disabled={disabled} onClick={() => show().catch(report)}>
      <Icon name="bulb" label={t().hint} />
    </button>
  );
}
