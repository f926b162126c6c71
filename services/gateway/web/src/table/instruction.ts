// The words above the hand: what to do, or why not that.
import { type Card, suitOf, twoOfClubs } from "../cards/card";
import { suitName } from "../cards/face";
import { PassDirection } from "../gen/corazones/game/v1/game_pb";
import { Action, Phase } from "../gen/corazones/table/v1/table_pb";
import { list, t } from "../i18n";
import { nameAt } from "./seats";
import type { Decision, TableState } from "./state";

export function instruction(state: TableState, prompt?: Decision): string {
  const name = (seat: number) => nameAt(state.players, seat);
  if (state.pause) return t().paused;
  switch (prompt?.action) {
    case Action.READY:
      if (state.phase === Phase.READYING) return t().tableIsFull;
      return state.abandonAt ? t().waitsForYou : t().botPlaysForYou;
    case Action.PASS:
      return t().pickThree;
    case Action.PLAY:
      if (state.trick.length > 0) return t().yourTurn;
      return prompt.choices.includes(twoOfClubs) && !state.lastTrick ? t().leadTheTwo : t().yourLead;
  }
  if (state.abandonAt) return t().waitsForAPlayer;
  if (state.clearing === "held" && state.lastTrick) {
    const { taker, points } = state.lastTrick;
    return taker === state.seat ? t().youTakeTrick(points) : t().takesTrick(name(taker), points);
  }
  if (
    state.scored &&
    state.phase === Phase.PLAYING &&
    state.direction === PassDirection.HOLD &&
    state.hand.length > 0
  ) {
    return t().noPassThisHand;
  }
  const others = state.waitingFor.filter((seat) => seat !== state.seat);
  if (others.length > 2) return t().waitingForSeveral;
  return others.length > 0 ? t().waitingFor(list(others.map(name))) : "";
}

/** The server says which cards are legal. This only finds the rule that keeps the others out. */
export function whyIllegal(
  { trick, hand, lastTrick }: Pick<TableState, "trick" | "hand" | "lastTrick">,
  card: Card,
): string {
  const led = trick[0] && suitOf(trick[0].card);
  if (!led) return lastTrick ? t().reasons.HEARTS_NOT_BROKEN : t().reasons.MUST_LEAD_TWO_OF_CLUBS;
  const canFollow = suitOf(card) !== led && hand.some((held) => suitOf(held) === led);
  return canFollow ? t().followSuit(suitName(led)) : t().reasons.NO_POINTS_ON_FIRST_TRICK;
}
