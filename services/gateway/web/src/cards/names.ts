import { Rank, Suit } from "../gen/corazones/game/v1/game_pb";
import { t } from "../i18n";
import { type Card, rankOf, suitOf } from "./card";

export const cardName = (card: Card): string =>
  t().cardName(t().ranks[rankOf(card) - Rank.TWO] ?? "", suitName(suitOf(card)));

export const suitName = (suit: Suit): string => t().suits[suit - Suit.CLUBS] ?? "";
