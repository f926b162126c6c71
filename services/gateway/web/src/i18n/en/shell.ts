import { count } from "./counting";

export const shell = {
  // Everywhere
  menu: "Menu",
  play: "Play",
  clubs: "Clubs",
  tournaments: "Tournaments",
  dailyDeal: "Daily deal",
  leaderboard: "Leaderboard",
  friends: "Friends",
  profile: "Profile",
  close: "Close",
  cancel: "Cancel",
  accept: "Accept",
  decline: "Decline",
  loading: "Loading",
  notLoaded: "This part could not be loaded. The connection may be down, or the server may have a new version.",
  reload: "Reload the page",
  showMore: "Show more",
  tryAgain: "Try again",
  tryAgainIn: (when: string) => `Try again ${when}.`,
  reconnecting: "Reconnecting…",
  toClub: "To the club",
  toTournament: "To the tournament",
  toLobby: "To the lobby",
  programLabel: "program",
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
  lessons: {
    points: {
      title: "Avoid points",
      text: "Each heart that you take is 1 point, and the queen of spades is 13.",
      atTarget: (target: number) => `When somebody reaches ${target}, the lowest total wins.`,
      afterHands: (n: number) => `The lowest total after ${count(n, "hand")} wins.`,
    },
    jack: { title: "Catch the jack", text: "At this table the jack of diamonds is −10 for whoever takes it." },
    pass: {
      three: {
        title: "Pass three",
        text: "Before a hand, give away three cards: left, then right, then across. Every fourth hand you keep them all.",
      },
      never: { title: "Keep your cards", text: "At this table nothing is passed. You play what you are dealt." },
    },
    follow: {
      title: "Follow suit",
      text: "The two of clubs starts. Play the suit that was led if you can. Its highest card takes the trick and leads the next.",
    },
    hearts: {
      title: "Break hearts",
      cleanFirstTrick: "No points may fall on the first trick.",
      anyFirstTrick: "At this table points may fall on the first trick.",
      byHeart: "Nobody may lead a heart until one has been played.",
      byHeartOrQueen: "Nobody may lead a heart until one, or the queen of spades, has been played.",
    },
    moon: {
      title: "Shoot the moon",
      adds: "Take all 13 hearts and the queen, and you score nothing while everybody else gets 26.",
      subtracts: "Take all 13 hearts and the queen, and at this table 26 comes off your total.",
    },
  },
  clockHelp: {
    title: "The clock",
    timed: (time: string) =>
      `You have ${time} for a turn, and then a bot moves for you. After two in a row it goes on until you say that you are back. If a bot has made over a third of your moves at the end, you forfeit the game.`,
    pauses: "Each player may pause for 15 minutes in all, and a pause uses at least 30 seconds of that.",
    untimed: "This game has none. It waits a day for each move, so you can go and come back.",
  },
  keyboardHelp: "With a keyboard: ← and → move along your hand, and Enter or Space chooses a card.",
};
