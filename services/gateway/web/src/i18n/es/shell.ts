import type { shell as english } from "../en/shell";
import { count } from "./counting";

export const shell: typeof english = {
  menu: "Menú",
  play: "Jugar",
  clubs: "Clubes",
  tournaments: "Torneos",
  dailyDeal: "Reparto del día",
  leaderboard: "Clasificación",
  friends: "Amigos",
  profile: "Perfil",
  close: "Cerrar",
  cancel: "Cancelar",
  accept: "Aceptar",
  decline: "Rechazar",
  loading: "Cargando",
  notLoaded: "No se pudo cargar esta parte. Puede que falle la conexión o que el servidor tenga una versión nueva.",
  reload: "Recargar la página",
  showMore: "Ver más",
  tryAgain: "Reintentar",
  tryAgainIn: (when) => `Vuelve a intentarlo ${when}.`,
  reconnecting: "Reconectando…",
  toClub: "Al club",
  toTournament: "Al torneo",
  toLobby: "Ir a la sala",
  programLabel: "programa",
  deletedPlayer: "Cuenta eliminada",
  winds: ["Cierzo", "Levante", "Siroco", "Poniente"],
  botOfLevel: ["Bot fácil", "Bot medio", "Bot experto"],

  ranks: ["dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "jota", "reina", "rey", "as"],
  suits: ["tréboles", "diamantes", "picas", "corazones"],
  cardName: (rank, suit) => `${rank} de ${suit}`,

  preferences: "Ajustes",
  settings: {
    language: { label: "Idioma", auto: "Auto", en: "English", el: "Ελληνικά", es: "Español" },
    theme: { label: "Tema", auto: "Auto", light: "Claro", dark: "Oscuro" },
    speed: { label: "Velocidad", slow: "Tranquila", normal: "Normal", fast: "Rápida", instant: "Sin pausa" },
    deck: { label: "Baraja", two: "Dos colores", four: "Cuatro colores" },
    sound: { label: "Sonido", off: "No", on: "Sí" },
    bots: { label: "Nivel de los bots", easy: "Fácil", medium: "Medio", expert: "Experto" },
  },
  howToPlay: "Cómo se juega",
  lessons: {
    points: {
      title: "Evita los puntos",
      text: "Cada corazón que te llevas vale 1 punto, y la reina de picas, 13.",
      atTarget: (target) => `Cuando alguien llega a ${target}, gana quien tenga menos.`,
      afterHands: (n) => `Tras ${count(n, "mano")}, gana quien tenga menos.`,
    },
    jack: { title: "Caza la jota", text: "En esta mesa la jota de diamantes vale −10 para quien se la lleva." },
    pass: {
      three: {
        title: "Pasa tres cartas",
        text: "Antes de cada mano pasas tres cartas: a la izquierda, luego a la derecha y luego enfrente. Cada cuatro manos te las quedas todas.",
      },
      never: { title: "Quédate tus cartas", text: "En esta mesa no se pasan cartas. Juegas las que te tocan." },
    },
    follow: {
      title: "Sigue el palo",
      text: "Sale el dos de tréboles. Si puedes, juega el palo de salida. Quien juegue la más alta de ese palo gana la baza y abre la siguiente.",
    },
    hearts: {
      title: "Rompe corazones",
      cleanFirstTrick: "En la primera baza no se tiran puntos.",
      anyFirstTrick: "En esta mesa se pueden tirar puntos en la primera baza.",
      byHeart: "Nadie puede salir de corazones hasta que se haya jugado uno.",
      byHeartOrQueen: "Nadie puede salir de corazones hasta que se haya jugado uno, o la reina de picas.",
    },
    moon: {
      title: "Alcanza la luna",
      adds: "Si te llevas los 13 corazones y la reina, no sumas nada y los demás suman 26.",
      subtracts: "Si te llevas los 13 corazones y la reina, en esta mesa restas 26 de tu total.",
    },
  },
  clockHelp: {
    title: "El reloj",
    timed: (time) =>
      `Tienes ${time} por turno, y después un bot juega por ti. Tras dos seguidos, sigue jugando hasta que digas que has vuelto. Si al final un bot ha hecho más de un tercio de tus jugadas, pierdes por abandono.`,
    pauses: "Cada jugador tiene 15 minutos de pausa en total, y cada pausa gasta al menos 30 segundos.",
    untimed: "Esta partida no tiene. Espera un día cada jugada, así que puedes irte y volver.",
  },
  keyboardHelp: "Con el teclado: ← y → recorren tus cartas, e Intro o la barra espaciadora eligen una.",
};
