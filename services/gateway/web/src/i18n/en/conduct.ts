// Reports, what moderators' acts mean to a player, and spectators' chat.
export const conduct = {
  moderation: "Moderation",
  reporting: {
    report: "Report",
    title: (name: string) => `Report ${name}`,
    what: "What happened?",
    attached: "The recent chat is attached for the moderators. The player is not told of your report.",
    blockToo: "Block this player as well",
    send: "Send the report",
    sent: "Thank you. The moderators have your report.",
    blocked: (name: string) => `You have also blocked ${name}.`,
  },
  mutedUntil: (date: string) => `A moderator has muted you until ${date}. You can still read and play.`,
  renamedTo: (name: string, former: string) =>
    `A moderator has changed your name to ${name}. You can log in with that, or still with ${former}.`,
  tableClosed: "A moderator has closed that table.",
  spectators: {
    mark: "spectator",
    quiet: "Players read spectators’ chat only after the game",
    heardLater: "The players will read what you say only after the game.",
  },
};
