import type { conduct as english } from "../en/conduct";

export const conduct: typeof english = {
  moderation: "Moderación",
  reporting: {
    report: "Denunciar",
    title: (name) => `Denunciar a ${name}`,
    what: "¿Qué ha pasado?",
    attached: "El chat reciente se adjunta para la moderación. Esta persona no sabrá de tu denuncia.",
    blockToo: "Bloquear también a esta persona",
    send: "Enviar la denuncia",
    sent: "Gracias. La moderación ya tiene tu denuncia.",
    blocked: (name) => `También has bloqueado a ${name}.`,
  },
  mutedUntil: (date) => `La moderación te ha silenciado hasta el ${date}. Puedes seguir leyendo y jugando.`,
  renamedTo: (name, former) =>
    `La moderación ha cambiado tu nombre a ${name}. Puedes entrar con ese, o todavía con ${former}.`,
  tableClosed: "La moderación ha cerrado esa mesa.",
  spectators: {
    mark: "público",
    quiet: "Quienes juegan leen el chat del público solo al acabar",
    heardLater: "Quienes juegan leerán lo que digas solo al acabar la partida.",
  },
};
