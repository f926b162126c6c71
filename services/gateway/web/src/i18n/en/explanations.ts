import type { Rank } from "../../gen/corazones/game/v1/game_pb";

/** A chance in words: an adverb, which stands before the verb, or a count, which ends the clause. */
export interface Often {
  adverb?: string;
  count?: string;
}

const leadsTo = {
  queen: "leads to taking the 13-point queen",
  moon: "leads to shooting the moon",
  otherMoon: "lets another player shoot the moon",
  jack: "wins the jack of diamonds",
};

/** Why one move is better than another. A move is a phrase from `playing` or `passing`. */
export const explanations = {
  card: (name: string, _rank: Rank) => `the ${name}`,
  playing: (card: string) => `playing ${card}`,
  passing: (cards: string) => `passing ${cards}`,
  never: "never",
  almostNever: "almost never",
  almostAlways: "almost always",
  always: "always",
  times: (n: number, of: number) => `${n === 1 ? "once" : `${n} times`} in ${of}`,
  chance: (event: keyof typeof leadsTo, likelier: string, more: Often, other: string, less: Often) =>
    `${likelier} ${more.adverb ? `${more.adverb} ${leadsTo[event]}` : `${leadsTo[event]} ${more.count}`}; ` +
    `${other} ${less.adverb ? `${less.adverb} does` : `does so ${less.count}`}.`,
  hearts: (worse: string, more: string, better: string, fewer: string) =>
    `${worse} collects ${more} hearts on average; ${better} collects ${fewer}.`,
  place: (safer: string, points: string, place: string, other: string, otherPlace: string) =>
    `${safer} gives up ${points} points to protect a place: it ends the game in place ${place} on average, and ${other} in place ${otherPlace}.`,
  points: (worse: string, points: string, better: string) =>
    `${worse} costs ${points} points more than ${better}, for several small reasons.`,
  same: (one: string, other: string) => `${one} comes to about the same as ${other}.`,
};
