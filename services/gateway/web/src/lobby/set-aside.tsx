// The player's one unfinished game without a clock: going on with it, or leaving it for a new one.
import { signal } from "@preact/signals";
import { type Table, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { dateOf, t } from "../i18n";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { giveUpSeat, moveTo } from "./actions";
import { TableTerms } from "./terms";
import { setAsideTable, tiedTo, untimedGame } from "./view";

type Choice = "resume" | "leave" | "cancel";

const question = signal<{ table: Table; answer(choice: Choice): void } | undefined>(undefined);

/** Has the player choose between their unfinished game, if they have one, and a new one. True means a new one. */
export async function clearWayForNewGame(): Promise<boolean> {
  const table = untimedGame.value;
  if (!table) return true;
  const choice = await new Promise<Choice>((answer) => {
    question.value = { table, answer };
  });
  question.value = undefined;
  if (choice === "resume") await moveTo(table.id);
  if (choice === "leave") await giveUpSeat(table.id);
  return choice === "leave";
}

export function OldGameQuestion() {
  if (!question.value) return null;
  const { table, answer } = question.value;
  const words = t().oldGame;
  return (
    <Dialog title={words.title} onClose={() => answer("cancel")}>
      <p>{words.oneAtATime}</p>
      <TableTerms table={table} />
      <div class="actions">
        <button type="button" class="primary" onClick={() => answer("resume")}>
          {words.resume}
        </button>
        <button type="button" class="danger" onClick={() => answer("leave")}>
          {words.leaveForNew}
        </button>
      </div>
    </Dialog>
  );
}

/** The lobby's offer to go on with the game. */
export function OldGame() {
  const table = untimedGame.value;
  if (!table) return null;
  const words = t().oldGame;
  const elsewhere = tiedTo.value?.state;
  return (
    <section class="panel old-game">
      <div class="grows">
        <h2>{words.title}</h2>
        <small>{words.begun(dateOf(table.createTime))}</small>
        <p>
          {setAsideTable.value ? words.setAside : words.willWait} {elsewhere === TableState.WAITING && words.costsSeat}
        </p>
      </div>
      {elsewhere !== TableState.PLAYING && (
        <Button class="primary" onClick={() => moveTo(table.id)}>
          {words.resume}
        </Button>
      )}
    </section>
  );
}
