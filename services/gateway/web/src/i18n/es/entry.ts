import type { entry as english } from "../en/entry";

export const entry: typeof english = {
  front: {
    playNow: "Jugar ya contra bots",
    dailyAsGuest: "Jugar el reparto del día",
    invitedToClub: "Te han invitado a un club. Crea una cuenta o entra, y podrás unirte.",
    sitAsGuest: "Sentarme como visitante",
    watchAsGuest: "Ir a la mesa como visitante",
    lookAsGuest: "Ver el torneo como visitante",
    noAccountNeeded: "Como visitante no necesitas cuenta. Si te registras después, conservas tus partidas.",
    code: "Código de registro",
    codeHelp: "Aquí hace falta la primera vez. Va en el enlace de invitación de cualquier miembro.",
  },
  guestEnded: "Tu sesión de visitante ha terminado. Puedes empezar de nuevo o crear una cuenta.",
  banned: "Tu sesión se ha cerrado porque esta cuenta está suspendida.",
  until: (date) => `Dura hasta el ${date}.`,
  textCopied: "Copiado.",
  copyTextByHand: "Está seleccionado, listo para que lo copies.",

  guest: {
    register: "Regístrate",
    keepGames: "Regístrate y conserva tus partidas",
    why: {
      keepGames: "Elige un nombre y una contraseña. Tus partidas siguen siendo tuyas, y la que esté en juego continúa.",
      quickMatch:
        "La partida rápida es para quien tiene cuenta. Elige un nombre y una contraseña, y conservas tus partidas.",
      ratedTable:
        "Aquí se juega con nivel, así que hace falta cuenta. Elige un nombre y una contraseña, y conservas tus partidas.",
    },
    registered: (name) => `Ahora eres ${name}, y conservas tus partidas.`,
    registerToSit: "Regístrate y juega",
    lasts: "Como visitante, tus partidas solo están en este navegador, y las pierdes tras 30 días sin venir.",
    roomChat: "Como visitante puedes leer este chat. Regístrate para escribir.",
    friends: "Regístrate para tener amigos e invitarlos a tus mesas.",
    rating: "Las partidas de un visitante no puntúan. Regístrate para tener nivel.",
    newTable: "La mesa de un visitante es amistosa. Regístrate para abrir mesas puntuables.",
    makeUnrated: (names, n) => `La partida no puntúa, porque ${names} no se ${n === 1 ? "ha" : "han"} registrado.`,
    wouldMakeUnrated: "Eres visitante: si te sientas, la partida no puntuará.",
    loginLoses: "Si entras en otra cuenta, pierdes las partidas que jugaste como visitante, y tu asiento si lo tienes.",
    logInAnyway: "Entrar y perderlas",
    logoutLoses:
      "Un visitante no puede volver a entrar: pierdes tus partidas, y tu asiento si lo tienes. Para conservarlas, regístrate antes.",
    logOutAnyway: "Salir y perderlas",
  },

  recovery: {
    code: "Código de recuperación",
    yourCode: "Tu código de recuperación",
    saveIt: "Guarda tu código de recuperación",
    means:
      "Si olvidas la contraseña, con este código podrás elegir otra. Guárdalo en un lugar seguro: después no se vuelve a mostrar.",
    download: "Descargar",
    file: (name, site, code) =>
      `Código de recuperación de ${name} en ${site}\n\n${code}\n\nSirve una sola vez. Para usarlo, elige allí «¿Olvidaste la contraseña?».\n`,
    saved: "Ya lo he guardado",
    forgot: "¿Olvidaste la contraseña?",
    howTo:
      "Escribe el código de recuperación que guardaste. Se cerrarán tus otras sesiones y se revocarán tus tokens de API.",
    recover: "Poner la contraseña nueva",
    back: "Volver para entrar",
    mayHaveWorked:
      "Ese código no sirve, pero puede que tu intento anterior lo usara. Entra con la contraseña nueva de aquel intento.",
    madeOn: (date) => `Tienes un código, creado el ${date}. Uno nuevo lo sustituye.`,
    none: "No tienes código. Sin él, si olvidas la contraseña solo podrá ayudarte quien administra el servidor.",
    yourPassword: "Tu contraseña",
    makeNew: "Crear un código nuevo",
  },

  sharing: {
    share: "Compartir",
    link: "Enlace a esta partida",
    anybody: "Cualquiera puede ver esta partida, sin cuenta.",
    withCode: "Este enlace abre la partida sin cuenta. Lleva el código de registro, así que también permite unirse.",
    membersOnly: "Este servidor es cerrado: solo sus miembros pueden abrir el enlace.",
    logInToSee: "Entra para ver esta partida.",
    privateOrUnknown: "La partida es privada, sigue en juego o no existe. Si jugaste en ella, entra para verla.",
    tryIt: "¿Lo habrías jugado mejor?",
    comeIn: "Entrar o registrarse",
  },
};
