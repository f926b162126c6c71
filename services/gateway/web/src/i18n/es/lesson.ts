import type { lesson as english } from "../en/lesson";
import { count } from "./counting";

const the = (card: string) => `${/^(jota|reina)/.test(card) ? "la" : "el"} ${card}`;
const all = (cards: string[]) => new Intl.ListFormat("es").format(cards.map(the));

export const lesson: typeof english = {
  coach: "Guía",
  next: "Seguir",
  dismiss: "Seguir jugando sin el guía",
  dismissed: "Para que vuelva el guía, abre «Cómo se juega».",
  watch: "Mira cómo juegan los demás. La partida te esperará.",
  topics: {
    aim: "El objetivo",
    tricks: "Ganar una baza",
    passing: "El pase",
    start: "El dos de tréboles",
    leading: "Salir",
    following: "Seguir el palo",
    discarding: "Sin cartas del palo",
    hearts: "Corazones rotos",
    queen: "La reina",
    moon: "La luna",
    score: "Tus puntos",
  },
  aim: "Llévate los menos puntos que puedas. Cada corazón que te llevas vale 1 punto, y la reina de picas, 13. Las demás cartas no cuentan.",
  tricks:
    "Cada uno juega una carta, y las cuatro son una baza. Si puedes, debes jugar el palo de la primera. La más alta de ese palo se lleva la baza y sus puntos. El as es la mayor.",
  pass: {
    three: "Primero pasa a tu izquierda tres cartas peligrosas.",
    queen: (cards) => `Prueba con ${all(cards)}: puede costarte 13.`,
    highSpade: (cards) => `La reina puede caer sobre ${all(cards)}.`,
    highHeart: (cards) => `Te llevarías más corazones con ${all(cards)}.`,
    high: (cards) => `Las cartas altas ganan bazas, así que pasa ${all(cards)}.`,
  },
  start: {
    received: "Te han pasado las tres cartas con borde.",
    you: "Siempre empieza el dos de tréboles, y lo tienes tú: juégalo. Jugar la primera carta de una baza es «salir».",
    other: (name) =>
      `Siempre empieza el dos de tréboles, y lo tenía ${name}. Jugar la primera carta de una baza es «salir».`,
  },
  only: (card) => `Solo puedes jugar ${the(card)}.`,
  lead: {
    yours: "Te llevaste la última baza, así que sales tú.",
    noHearts: "No puedes salir de corazones hasta que se haya jugado uno.",
    low: (card) => `Cuanto más baja la carta, más difícil es que gane. Prueba con ${the(card)}.`,
  },
  follow: {
    must: (suit) => `La baza empezó con ${suit}, así que debes jugar ${suit}.`,
    firstTrick: (card) =>
      `En la primera baza no se tiran puntos: aprovecha para soltar tu carta más alta, ${the(card)}.`,
    free: (card) => `Cierras la baza y no tiene puntos, así que puedes soltar ${the(card)} sin riesgo.`,
    under: (card, top) => `Con ${the(card)} no superas ${the(top)}, y no te la llevas.`,
    over: (card) => `Todas las tuyas son más altas. Prueba con ${the(card)}, por si alguien tira otra mayor.`,
    mustTake: (card) => `Te la llevas juegues lo que juegues, así que gasta ${the(card)}.`,
  },
  discard: {
    none: (suit) => `No tienes ${suit}, así que juegas otro palo, que no puede ganar la baza.`,
    noPoints: "En la primera no se tiran puntos.",
    queen: (card) => `Es tu ocasión de darle a alguien ${the(card)} y sus 13 puntos.`,
    highSpade: (card) => `Suelta ${the(card)} antes de que le caiga la reina.`,
    highHeart: (card) => `Suelta ${the(card)}: es un punto para otro.`,
    high: (card) => `Suelta una carta que pueda ganar otra más tarde, como ${the(card)}.`,
  },
  taken: {
    led: (suit) => `Esa baza empezó con ${suit}.`,
    yours: (card) => `La más alta del palo fue tu ${card}.`,
    theirs: (card, name) => `La más alta del palo fue ${the(card)}, de ${name}.`,
    otherSuit: (card) => `No podía ganar ${the(card)}, que es de otro palo.`,
    free: "Sin corazones ni reina de picas, no costó nada.",
    hearts: (n) => `Tenía ${count(n, "corazón", "corazones")}, y cada corazón vale 1 punto.`,
  },
  heartsBroken:
    "En esa baza cayó el primer corazón de la mano. Hasta ahora no se podía salir de corazones. Desde ahora cualquiera puede hacerlo.",
  queen: {
    held: "Tienes la reina de picas, que vale 13 puntos. No salgas con ella. Juégala cuando no tengas el palo de salida, o bajo el rey o el as de picas.",
    out: "Otro tiene la reina de picas, que vale 13 puntos. Puede caer sobre tu rey o tu as de picas, o en cualquier baza de un palo que ya no le quede a quien la tiene.",
    under: (top) => `Tu reina no supera ${the(top)}. Juégala ahora, y otro se lleva sus 13 puntos.`,
    mayFall: (card) => `Cuidado: la reina puede caer sobre tu ${card}.`,
    inTrick: "Cuidado: la reina está en esta baza.",
    onYou: "La reina de picas iba en esa baza, así que sus 13 puntos son tuyos. Le pasa a todo el mundo.",
    onOther: (name) => `La reina de picas iba en esa baza, así que sus 13 puntos son para ${name}.`,
    gone: "Ya solo hay que evitar los corazones.",
  },
  moon: {
    youHaveAll: "Por ahora tienes todos los puntos.",
    hasAll: (name) => `Por ahora ${name} tiene todos los puntos.`,
    rule: "Quien se lleva los 13 corazones y la reina «alcanza la luna»: suma 0, y cada uno de los demás suma 26.",
    stop: (name) => `${name} puede alcanzar la luna. No le des puntos, y llévate tú uno si puedes.`,
    goOn: "Sigues teniendo todos los puntos. Llévate el resto con cartas altas y alcanzas la luna.",
    over: "Ya hay dos jugadores con puntos, así que nadie puede alcanzar la luna en esta mano. Cada punto cuenta contra quien se lo lleva.",
    youShot: "Te llevaste todos los corazones y la reina. Eso es la luna: sumas 0, y cada uno de los demás suma 26.",
    shot: (name) =>
      `${name} se llevó todos los corazones y la reina. Eso es la luna: suma 0, y cada uno de los demás suma 26.`,
  },
  score: {
    took: (points) => `Te llevaste ${points} de los 26 puntos.`,
    onlyHearts: (n) => `Es 1 por cada corazón, y tenías ${n}.`,
    withQueen: (n) => `La reina valía 13${n ? `, y los corazones, ${n} más` : ""}.`,
    noMoon: "Nadie se los llevó todos, así que no hubo luna.",
    realGame: "Una partida de verdad sigue, mano tras mano, hasta que alguien llega a 50. Gana quien tenga menos.",
    play: "Jugar una partida de verdad",
  },
};
