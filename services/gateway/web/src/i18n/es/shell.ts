import type { shell as english } from "../en/shell";

export const shell: typeof english = {
  menu: "Menú",
  play: "Jugar",
  leaderboard: "Clasificación",
  friends: "Amigos",
  profile: "Perfil",
  close: "Cerrar",
  cancel: "Cancelar",
  accept: "Aceptar",
  decline: "Rechazar",
  loading: "Cargando",
  showMore: "Ver más",
  tryAgain: "Reintentar",
  tryAgainIn: (when) => `Vuelve a intentarlo ${when}.`,
  reconnecting: "Reconectando…",
  toLobby: "Ir a la sala",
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
  lessons: [
    [
      "Evita los puntos",
      "Cada corazón que te llevas vale 1 punto, y la reina de picas, 13. Cuando alguien llega a 50, gana quien tenga menos.",
    ],
    [
      "Pasa tres cartas",
      "Antes de cada mano pasas tres cartas: a la izquierda, luego a la derecha y luego enfrente. Cada cuatro manos te las quedas todas.",
    ],
    [
      "Sigue el palo",
      "Sale el dos de tréboles. Si puedes, juega el palo de salida. Quien juegue la más alta de ese palo gana la baza y abre la siguiente.",
    ],
    [
      "Rompe corazones",
      "En la primera baza no se tiran puntos, y nadie puede salir de corazones hasta que se haya jugado uno.",
    ],
    ["Alcanza la luna", "Si te llevas los 13 corazones y la reina, no sumas nada y los demás suman 26."],
  ],
  keyboardHelp: "Con el teclado: ← y → recorren tus cartas, e Intro o la barra espaciadora eligen una.",
};
