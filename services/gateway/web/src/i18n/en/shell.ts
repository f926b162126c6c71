export const shell = {
  // Everywhere
  menu: "Menu",
  play: "Play",
  leaderboard: "Leaderboard",
  friends: "Friends",
  profile: "Profile",
  close: "Close",
  cancel: "Cancel",
  accept: "Accept",
  decline: "Decline",
  loading: "Loading",
  showMore: "Show more",
  tryAgain: "Try again",
  tryAgainIn: (when: string) => `Try again ${when}.`,
  reconnecting: "Reconnecting…",
  toLobby: "To the lobby",
  deletedPlayer: "Deleted player",
  /** The bots, north first. */
  winds: ["Mistral", "Levante", "Sirocco", "Zephyr"],
  botOfLevel: ["Easy bot", "Medium bot", "Expert bot"],

  // Cards
  ranks: ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"],
  suits: ["clubs", "diamonds", "spades", "hearts"],
  cardName: (rank: string, suit: string) => `${rank} of ${suit}`,

  // Settings and help
  preferences: "Settings",
  settings: {
    language: { label: "Language", auto: "Auto", en: "English", el: "Ελληνικά", es: "Español" },
    theme: { label: "Theme", auto: "Auto", light: "Light", dark: "Dark" },
    speed: { label: "Speed", slow: "Relaxed", normal: "Normal", fast: "Fast", instant: "Instant" },
    deck: { label: "Cards", two: "Two colours", four: "Four colours" },
    sound: { label: "Sound", off: "Off", on: "On" },
    bots: { label: "Level of the bots", easy: "Easy", medium: "Medium", expert: "Expert" },
  },
  howToPlay: "How to play",
  lessons: [
    [
      "Avoid points",
      "Each heart that you take is 1 point, and the queen of spades is 13. When somebody reaches 50, the lowest total wins.",
    ],
    [
      "Pass three",
      "Before a hand, give away three cards: left, then right, then across. Every fourth hand you keep them all.",
    ],
    [
      "Follow suit",
      "The two of clubs starts. Play the suit that was led if you can. Its highest card takes the trick and leads the next.",
    ],
    ["Break hearts", "No points may fall on the first trick, and nobody may lead a heart until one has been played."],
    ["Shoot the moon", "Take all 13 hearts and the queen, and you score nothing while everybody else gets 26."],
  ],
  keyboardHelp: "With a keyboard: ← and → move along your hand, and Enter or Space chooses a card.",
};
