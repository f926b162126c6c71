import { Rank } from "../../gen/corazones/game/v1/game_pb";
import type { explanations as english } from "../en/explanations";

const leadsTo = {
  queen: "cuesta los 13 puntos de la reina",
  moon: "lleva a alcanzar la luna",
  otherMoon: "deja que otro alcance la luna",
  jack: "consigue la jota de diamantes",
};

export const explanations: typeof english = {
  card: (name, rank) => `${rank === Rank.JACK || rank === Rank.QUEEN ? "la" : "el"} ${name}`,
  playing: (card) => `jugar ${card}`,
  passing: (cards) => `pasar ${cards}`,
  never: "nunca",
  almostNever: "casi nunca",
  almostAlways: "casi siempre",
  always: "siempre",
  times: (n, of) => `${n} de cada ${of} veces`,
  chance: (event, likelier, more, other, less) =>
    `${likelier} ${more.adverb ? `${more.adverb} ${leadsTo[event]}` : `${leadsTo[event]} ${more.count}`}; ` +
    `${other}, ${less.adverb ?? less.count}.`,
  hearts: (worse, more, better, fewer) => `${worse} supone llevarse ${more} corazones de media; ${better}, ${fewer}.`,
  place: (safer, points, place, other, otherPlace) =>
    `${safer} cede ${points} puntos para proteger el puesto: lleva de media al puesto ${place}, y ${other}, al ${otherPlace}.`,
  points: (worse, points, better) => `${worse} cuesta ${points} puntos más que ${better}, por varios motivos pequeños.`,
  same: (one, other) => `${one} da casi lo mismo que ${other}.`,
};
