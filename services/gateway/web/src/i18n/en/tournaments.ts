import { count } from "./counting";

export const tournaments = {
  // Lists
  title: "Tournaments",
  all: "All tournaments",
  shelves: { current: "Current", own: "Mine", finished: "Finished" },
  none: {
    current: "No tournament is open or in play.",
    own: "You have not joined or made any that is still to finish.",
    finished: "No tournament has finished yet.",
  },
  guestsLook: "Guests can look on. Register to join a tournament, or to make one.",
  /** Swiss, knockout, duplicate. */
  formats: ["Swiss", "Knockout", "Duplicate"],
  formatsExplained: [
    "Everybody plays every round, against those who stand near them. A game gives 3, 2, 1 and 0 by place.",
    "The best two entrants of each table go on, until one table is left.",
    "Every table has the same deals, and each hand is scored against those who held the same cards. It needs five entrants.",
  ],
  round: (n: number) => `Round ${n}`,
  roundOf: (n: number, all: number) => `Round ${n} of ${all}`,
  roundCount: (n: number) => count(n, "round"),
  entrants: (n: number) => count(n, "entrant"),
  entrantsOf: (n: number, most: number) => `${n} of ${most} entrants`,
  onWord: "Starts when its organiser says",
  finished: "Finished",
  cancelled: "Cancelled",
  entered: "Joined",
  everyWeek: "Every week",
  noBreak: "No break",
  breakOf: (time: string) => `Breaks of ${time}`,
  organiser: "Organiser",
  toClub: "To the club",
  nextWeek: "Next week’s",
  link: "Link to this tournament",
  linkForMembers: "The link works only for the club’s members.",
  wins: "Tournaments won",

  form: {
    create: "New tournament",
    submit: "Make the tournament",
    name: "Name",
    format: "Format",
    rounds: "Rounds",
    breakTime: "Break between rounds",
    start: "Start",
    onMyWord: "When I say",
    atATime: "At a time",
    startTime: "Date and time",
    inZone: (zone: string) => `By the clock in ${zone}.`,
    weekly: "Repeat every week",
    maxEntrants: "Most entrants",
    programs: "Let programs enter",
    save: "Save",
  },

  // Where it stands
  startsAt: (date: string) => `It starts on ${date}.`,
  waitsForWord: "It starts when its organiser says so.",
  waitsForYou: "It starts when you say so.",
  needs: (n: number) => `It needs at least ${n} entrants to start.`,
  startsIn: "It starts in",
  roundIn: (n: number) => `Round ${n} starts in`,
  inPlay: (round: number, tables: number) => `Round ${round} is in play, at ${count(tables, "table")}.`,
  roundOver: (n: number) => `Round ${n} is over.`,
  won: (names: string, _winners: number) => `${names} won the tournament.`,
  youWon: "You won the tournament!",
  youShareWin: "You share first place!",
  isOver: "The tournament is over.",
  wasCancelled: "The tournament was cancelled, and has no winner.",
  /** In the order of CancelCause. */
  causes: [
    "Its organiser called it off.",
    "A moderator called it off.",
    "It had too few entrants when it was to start.",
    "Nobody started it within 30 days.",
  ],

  own: {
    waiting: "You are in. Keep this site open, on any page, and you are taken to your table.",
    playing: "Your game is in play.",
    done: "Your game is over. Keep this site open, and you are taken to your next table.",
    doneLast: "Your last game is over.",
    unseated:
      "You have no seat in this round so far. If you joined after it began, or were in a game with other people, you miss it.",
    seatedNext: "Keep this site open, and you are taken to your table in the next one.",
    missed: (n: number) => `You have missed ${count(n, "round")}, with no score. Two absences withdraw you.`,
    withdrawn: "You are out of the rounds to come: you withdrew, or missed two. You keep your score.",
    withdrawnEarly: "You have withdrawn.",
    knockedOut: (round: number) => `You were knocked out in round ${round}.`,
    removed: "The organiser has removed you from this tournament.",
    placed: (place: number, all: number) => `You finished in place ${place} of ${all}.`,
  },

  // Joining
  join: "Join",
  joinLate: "Join late",
  rejoin: "Join again",
  joining:
    "Each round seats you by itself. It takes you from a waiting table or a game against bots. If you are in a game with other people, you stay there and miss the round.",
  joiningLate: "You would play from the next round, with nothing for those that you missed.",
  closed: "It takes no more entries.",
  full: "It is full.",
  noPrograms: "Programs may not enter this one.",
  withdraw: "Withdraw",
  withdrawing: "You are not seated in the rounds to come. You keep your score, and any game that is in play.",
  noWayBack: "You cannot join again.",

  organise: {
    title: "Organise",
    start: "Start now",
    starting: (n: number) => `The first round is seated at once, with ${count(n, "entrant")}.`,
    change: "Change",
    end: "End early",
    ending: "The latest round becomes the last. Games in play go on, and then the standings are final.",
    cancel: "Call it off",
    cancelling: "The tournament and its games stop, and nobody wins. This cannot be undone.",
    endsSeries: "There will be none next week either.",
    remove: "Remove",
    removing: (name: string) => `${name} leaves the standings and any game in play, and cannot join again.`,
  },

  // Standings and rounds
  standings: "Standings",
  noEntrants: "Nobody has joined yet.",
  /** What the score is in each format. */
  scores: ["Score", "Round", "Score"],
  played: (rounds: number, points: string) => `${count(rounds, "round")}, card points: ${points}`,
  /** In the order of EntryState. */
  states: ["", "Withdrawn", "Knocked out", "Removed"],
  countsWhenOver: "A duplicate round counts once its last table has ended.",
  csv: "Download CSV",
  tables: "Tables",
  whichRound: "Round",
  tableNumber: (n: number) => `Table ${n}`,
  stillPlaying: "In play",
  void: "Not finished: its players get the average",
  sealed:
    "Every table has the same deals, so nobody can watch, replay or see another table’s score until the round’s last table ends.",

  proof: {
    check: "Check the round",
    fair: "The round was fair. The server fixed its secret before your cut, so it could not choose the cards.",
    consistent: "The round’s seed follows from its secret. Only a browser that joined before the round can prove more.",
    cutUnused:
      "The round’s seed follows from its secret, but this browser’s cut is not in it. If you did not first join on another device, the server ignored your cut.",
    false: "This round does not check out.",
    claims: {
      secret: "The round’s secret matches the commitment on record.",
      seed: "The secret and the entrants’ cuts give the round’s seed.",
      game: "This game was dealt from the round’s seed.",
      commitment: "The secret matches the commitment that this browser saw before joining.",
      cut: "The random cut with which this browser joined went into the seed.",
    },
    download: "Download the round",
    verify: "A file for corazones verify.",
  },

  compare: {
    title: "Compare the hands",
    heading: (round: number, hand: number) => `Round ${round}, hand ${hand}`,
    seat: "Cards of",
    /** North first. */
    seats: ["North", "East", "South", "West"],
    yourCards: "Your cards, before the pass",
    cards: "The cards, before the pass",
    holders: "Who held them",
    missed: "A bot made over a third of the moves",
    beside: "Replay",
    sideBySide: "Side by side",
    previousTrick: "Previous trick",
    nextTrick: "Next trick",
    alone: "No other table finished this hand.",
  },

  // At the table
  table: {
    notReady: (names: string) => `Waiting for ${names}. Then a bot plays for whoever is missing.`,
    out: "You are out of this game. A bot has your cards.",
    stopped: "The game was stopped",
    toStandings: "To the standings",
    sealed: "The replay and the deal check open when the round’s last table ends.",
    /** What leaving costs in each format. */
    leaving: [
      "You cannot come back to this game, and it scores nothing for you.",
      "You cannot come back, and you are knocked out.",
      "You cannot come back to this game. Each hand in which a bot makes over a third of your moves scores nothing for you.",
    ],
    staysEntered: "You are still seated in later rounds, unless you withdraw.",
  },
};
