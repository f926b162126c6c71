import type { review as english } from "../en/review";
import { count } from "./counting";

export const review: typeof english = {
  whose: "De quién son las decisiones",
  waiting: "Esperando a que empiece el análisis…",
  working: "Sopesando cada decisión…",
  busy: "El servidor está ocupado con otros análisis. Esta página volverá a intentarlo sola.",
  costliest: "Las decisiones más caras",
  noMistakes: "Sin errores: cada decisión fue la mejor, o tan parecida que no se distingue.",
  noDecisions: "Este jugador no tomó ninguna decisión en esta partida.",
  show: "Ver en la repetición",
  costPerHand: "puntos por mano perdidos al decidir",
  verdictCounts: ["Buenas", "Imprecisiones", "Errores", "Errores graves"],
  leftOut: (n) => `Sin contar: ${count(n, "decisión", "decisiones")} de un bot o de otro jugador en este asiento.`,
  noHindsight: "Cada decisión se juzga solo por lo que su jugador podía ver en ese momento.",
  chart: "Cómo fue la partida",
  chartLabel: "Gráfico de los cuatro totales tras cada mano. Cuanto más bajo, mejor.",
  turningPoints: "Momentos clave",
  takesLead: (name) => `${name} se pone en cabeza`,
  hands: {
    title: "Cartas, juego y suerte",
    luckIs: "La suerte es cómo estaban las cartas ocultas y lo que hicieron los demás.",
    cards: (points) => `Bien jugadas, estas cartas se llevan ${points} puntos de media.`,
    play: (points) => `Las decisiones del jugador sumaron ${points}.`,
    cleanPlay: "Las decisiones del jugador no sumaron nada.",
    standIn: (points) => `Las jugadas de otros en este asiento sumaron ${points}.`,
    badLuck: (points) => `La mala suerte sumó ${points}.`,
    goodLuck: (points) => `La buena suerte ahorró ${points}.`,
    moonCounts: "Aquí una luna cuenta −13 para quien la alcanza y 13 para los demás: la misma diferencia de 26.",
  },

  thePass: "El pase",
  bestMove: "La mejor jugada",
  goodMove: "Una buena jugada",
  risksPlace: "Ahorra puntos, pero arriesga un puesto",
  verdicts: ["Imprecisión", "Error", "Error grave"],
  cost: (verdict, points) => `${verdict}: cuesta ${points} puntos`,
  withinNoise: "Las cifras son estimaciones, y esta diferencia es demasiado incierta para llamarla error.",
  best: "Mejor",
  chosen: "Elegida",
  figuresMean: "Cada cifra son los puntos que una jugada cuesta de media frente a la mejor.",
  byBot: "Un bot hizo esta jugada por el jugador, así que no cuenta.",
  byOther: (name) => `${name} ocupaba el asiento en esta mano, así que esta jugada no cuenta.`,
  noDecision: "Este jugador no tiene nada que elegir en este paso. Avanza, o ve a un error.",
  previousMistake: "Error anterior",
  nextMistake: "Error siguiente",

  soFar: "La mano hasta ahora",
  passed: "Cartas pasadas",
  received: "Cartas recibidas",
  anotherMove: "Probar otra jugada",
  noSuchDecision: "Esa decisión no existe en esta partida.",
  puzzles: {
    title: "Problemas",
    number: (n, of) => `${n} de ${of}, de tus propias partidas. Busca una jugada mejor.`,
    skip: "Saltar",
    next: "Siguiente problema",
    none: "No tienes problemas que resolver.",
    nextDue: (date) => `Ahora no toca ningún problema. El próximo vuelve el ${date}.`,
    comeFrom: "Cuando se analiza una partida tuya, tus errores vuelven aquí para que lo intentes de nuevo.",
  },

  trend: {
    title: "Decisiones",
    none: "Aún no se ha analizado ninguna partida. Un análisis dice cuánto costó cada decisión.",
    tooFew: (cost, games, needed) =>
      `Las decisiones cuestan ${cost} puntos por mano en ${count(games, "partida analizada", "partidas analizadas")}; hacen falta ${needed} para buscar una tendencia.`,
    unclear: (cost, games) =>
      `Las decisiones cuestan ${cost} puntos por mano en ${games} partidas analizadas, sin un cambio claro.`,
    better: (before, after, games) =>
      `Va a mejor: en ${games} partidas analizadas, las decisiones costaron ${before} puntos por mano en la primera mitad y ${after} en la segunda.`,
    worse: (before, after, games) =>
      `Va a peor: en ${games} partidas analizadas, las decisiones costaron ${before} puntos por mano en la primera mitad y ${after} en la segunda.`,
    graphLabel: (from, to) => `Gráfico del coste por mano, de ${from} a ${to}`,
    graphShows: "Puntos por mano perdidos al decidir, en cada partida analizada. Cuanto más bajo, mejor.",
  },
  latest: {
    offer: (n) => (n === 1 ? "Analizar tu última partida pendiente" : `Analizar tus ${n} últimas partidas pendientes`),
    working: (n, of) => `Analizando la partida ${n} de ${of}…`,
  },
};
