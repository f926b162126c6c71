export const entry = {
  /** The front page. */
  front: {
    playNow: "Play now against bots",
    dailyAsGuest: "Play the daily deal",
    invitedToClub: "You are invited to a club. Create an account or log in, and you can join it.",
    sitAsGuest: "Take a seat as a guest",
    watchAsGuest: "Go to the table as a guest",
    lookAsGuest: "Look at the tournament as a guest",
    noAccountNeeded: "As a guest you need no account. Register later, and you keep your games.",
    code: "Registration code",
    codeHelp: "Newcomers need it here. Any member’s invitation link has it.",
  },
  guestEnded: "Your time as a guest has ended. You can start again, or create an account.",
  banned: "You have been logged out, because this account has been banned.",
  until: (date: string) => `That lasts until ${date}.`,
  textCopied: "Copied.",
  copyTextByHand: "It is selected, ready for you to copy.",

  guest: {
    register: "Register",
    keepGames: "Register to keep your games",
    why: {
      keepGames: "Choose a name and a password. Your games stay yours, and one that is in play goes on.",
      quickMatch: "Quick match is for registered players. Choose a name and a password, and your games stay yours.",
      ratedTable:
        "Playing here takes a rating, and so an account. Choose a name and a password, and your games stay yours.",
    },
    registered: (name: string) => `You are now ${name}, and your games are kept.`,
    registerToSit: "Register to sit",
    lasts: "As a guest you have your games only in this browser, and lose them after 30 days away.",
    roomChat: "Guests can read this chat. Register to join in.",
    friends: "Register to add friends and invite them to your tables.",
    rating: "A guest’s games move no rating. Register to get one.",
    newTable: "A guest’s table is unrated. Register to open rated ones.",
    makeUnrated: (names: string, n: number) =>
      `This game is unrated, because ${names} ${n === 1 ? "has" : "have"} not registered.`,
    wouldMakeUnrated: "You are a guest, so the game will be unrated if you sit down.",
    loginLoses: "If you log in to another account, you lose the games that you played as a guest, and any seat.",
    logInAnyway: "Log in and lose them",
    logoutLoses: "A guest cannot log in again, so you lose your games and any seat. To keep them, register first.",
    logOutAnyway: "Log out and lose them",
  },

  recovery: {
    code: "Recovery code",
    yourCode: "Your recovery code",
    saveIt: "Save your recovery code",
    means:
      "If you forget your password, this code lets you choose another. Keep it somewhere safe: once you have saved it, it is never shown again.",
    download: "Download",
    file: (name: string, site: string, code: string) =>
      `The recovery code of ${name} at ${site}\n\n${code}\n\nIt works once. To use it, choose “Forgot your password?” there.\n`,
    saved: "I have saved it",
    forgot: "Forgot your password?",
    howTo: "Enter the recovery code that you saved. This logs out your other devices, and revokes your API tokens.",
    recover: "Set the new password",
    back: "Back to logging in",
    mayHaveWorked:
      "That code does not work, but your earlier try may have used it. Log in with the new password from that try.",
    madeOn: (date: string) => `You have a code, made ${date}. A new one takes its place.`,
    none: "You have no code. Without one, only whoever runs the server can help if you forget your password.",
    yourPassword: "Your password",
    makeNew: "Make a new code",
  },

  sharing: {
    share: "Share",
    link: "Link to this game",
    anybody: "Anybody can open this replay, without an account.",
    withCode:
      "This link opens the replay without an account. It holds the registration code, so it also lets people join.",
    membersOnly: "This server is closed, so only its members can open the link.",
    logInToSee: "Log in to see this game.",
    privateOrUnknown: "This game is private, still in play, or unknown. If you played in it, log in to see it.",
    tryIt: "Could you have played it better?",
    comeIn: "Log in or register",
  },
};
