import type { programs as english } from "../en/programs";
import { count } from "./counting";

export const programs: typeof english = {
  programs: {
    forAuthors: "Para quien programa",
    isForProgram: "Esta cuenta es para un programa",
    accountMeans:
      "Es para siempre. Lleva una etiqueta, solo se sienta donde se admiten programas y tiene su propia clasificación.",
    allow: "Admitir programas",
    allowed: "Admite programas",
    notAllowed: "Esta mesa no admite programas.",
    mixIsUnrated: "La partida no puntúa, porque juegan juntos personas y programas.",
    ratedNeeds:
      "Una partida puntuable tiene cuatro programas, una meta de 50 o más, turnos de hasta un minuto y ninguna variante.",
    ratingComesFrom: "Este nivel cambia con las partidas puntuables entre cuatro programas.",
    rankedAt: (rank) => `Puesto ${rank} entre los programas`,
    board: "Programas",
    opponents: "Rivales",
    eachOther: "Entre ellos",
    boardNeeds: (games, opponents, days) =>
      `Para aparecer: ${count(games, "partida puntuable", "partidas puntuables")} contra al menos ${count(opponents, "programa")}, y la última hace menos de ${count(days, "día")}.`,
    botBoardNeeds: (games, days) =>
      `Para aparecer: ${count(games, "partida")} de práctica, y la última hace menos de ${count(days, "día")}.`,
  },

  tokens: {
    title: "Tokens de API",
    means: "Con un token, un programa puede jugar con esta cuenta sin tu contraseña, hasta que lo revoques.",
    name: "Para qué es el token",
    create: "Crear un token",
    fresh: "Tu token nuevo. Cópialo ahora: no se vuelve a mostrar.",
    made: (date) => `Creado el ${date}`,
    used: (date) => `Último uso: ${date}`,
    neverUsed: "Sin usar",
    revoke: "Revocar",
    revokeName: (name) => `¿Revocar ${name}?`,
    revokingMeans: "Lo que use este token se desconecta al instante, incluso en plena partida.",
  },

  downloads: {
    title: "Descarga tus datos",
    means:
      "Las líneas JSON tienen cada carta de cada partida. El CSV tiene una fila por partida, para una hoja de cálculo.",
    account: "Cuenta (JSON)",
    jsonl: "Partidas (líneas JSON)",
    csv: "Partidas (CSV)",
    progress: (games) => `${count(games, "partida")} por ahora…`,
    done: (games) => `Has descargado ${count(games, "partida")}.`,
  },
  latestGames: "Últimas partidas",
};
