import type { records as english } from "../en/records";
import { count } from "./counting";

export const records: typeof english = {
  checkDeal: "Comprobar el reparto",
  dealIsFair:
    "El reparto fue limpio. El servidor fijó su semilla antes de tu corte, así que no pudo elegir las cartas.",
  dealIsConsistent:
    "Los repartos salen de la semilla. Solo un navegador que cortó en esta partida puede demostrar más.",
  dealIsUncut: "Los repartos salen de la semilla. En esta mesa no cortó nadie.",
  dealFails: "Este reparto no cuadra.",
  claims: {
    seed: "La semilla coincide con el compromiso registrado.",
    deals: "Al barajar de nuevo aquí salen todas las cartas que se jugaron.",
    commitment: "La semilla coincide con el compromiso que vio este navegador.",
    cut: "El corte al azar de este navegador se usó al barajar.",
    hands: "Al barajar salen justo las manos que recibiste.",
  },
  holds: "Cierto:",
  fails: "Falso:",
  cutUnused:
    "Los repartos salen de la semilla, pero el corte de este navegador no se usó, así que no puede demostrar más.",
  cutElsewhere:
    "Si empezaste antes en otro dispositivo, el corte que cuenta es el suyo: comprueba el reparto allí. Si no, el servidor ignoró tu corte.",
  theNumbers: "Los números",
  commitment: "Compromiso",
  seed: "Semilla",
  yourCut: "Tu corte",

  rating: "Nivel",
  practice: "Práctica",
  people: "Personas",
  noLeaders: "Todavía no hay nadie en la clasificación.",
  boardNeeds: (games, opponents, days) =>
    `Para aparecer: ${count(games, "partida puntuable", "partidas puntuables")} contra al menos ${count(opponents, "persona")}, y una hace menos de ${count(days, "día")}.`,
  rankedAt: (rank) => `Puesto ${rank} de la clasificación`,
  games: "Partidas",
  gamesCount: (n) => count(n, "partida"),
  winsLabel: "Victorias",
  moons: "Lunas",
  pointsPerHand: "Puntos por mano",
  graphLabel: (from, to) => `Gráfico del nivel, de ${from} a ${to}`,
  ratingComesFrom: "Este nivel cambia con las partidas puntuables entre cuatro personas.",
  practiceComesFrom: "Este nivel cambia con las partidas contra tres bots.",
  history: "Historial",
  noGames: "Aún no hay partidas.",
  noPublicGames: "Aún no hay partidas públicas.",
  gamesArePrivate: "Las partidas de esta persona son privadas.",
  forfeitsCount: (n) => count(n, "abandono"),
  totalPoints: (total) => `${total} ${total === "1" ? "punto" : "puntos"}`,
  joinedAtHand: (hand) => `Entró en la mano ${hand}`,
  replacedAtHand: (hand) => `Su asiento cambió de dueño en la mano ${hand}`,
  tournamentRound: (round) => `Torneo, ronda ${round}`,
  withHint: "Con pista",
  busyServer: "Servidor ocupado, expertos más flojos",

  stoppedBy: {
    leaving: (names, people) => `${names} ${people > 1 ? "dejaron" : "dejó"} la partida.`,
    notReady: (names, people) => `${names} no ${people > 1 ? "respondieron" : "respondió"} a tiempo para empezar.`,
    nobodyReturned: "Nadie volvió a la mesa a tiempo.",
    tournament: "El torneo se canceló, o la moderación puso fin a la partida.",
    operator: "La moderación puso fin a la partida.",
  },
  noWinner: "Sin ganador",
  stoppedHere: "La partida se detuvo aquí",
  tookOver: (latecomer, replaced, hand) => `${latecomer} jugó en lugar de ${replaced} desde la mano ${hand}.`,
  walkover: (name) =>
    `El nivel de ${name} no cambió: los demás abandonaron demasiado pronto para que la partida cuente.`,
  onlyForfeitsLose: "La partida se detuvo antes de tiempo, así que solo pierden nivel quienes la habían abandonado.",
  unfinishedPractice: "Una partida de práctica sin terminar cuenta como último puesto.",
  hintWasTaken: "Se pidió una pista, así que esta partida no podía subir el nivel de práctica.",
  expertsWeakened: (names, experts) =>
    experts > 1
      ? `El servidor estaba ocupado, así que los expertos ${names} contaron como más flojos.`
      : `El servidor estaba ocupado, así que el experto ${names} contó como más flojo.`,
};
