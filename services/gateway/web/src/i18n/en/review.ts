import { count } from "./counting";

// A figure that comes as a string has one decimal place, and so takes the plural.
export const review = {
  // A review
  whose: "Whose decisions",
  waiting: "Waiting for the review to start…",
  working: "Weighing each decision…",
  busy: "The server is busy with other reviews. This page will ask again by itself.",
  costliest: "The costliest decisions",
  noMistakes: "No mistakes: every decision was the best, or too close to it to tell.",
  noDecisions: "This player made no decision in this game.",
  show: "Show on the replay",
  costPerHand: "points a hand lost to decisions",
  verdictCounts: ["Good", "Inaccuracies", "Mistakes", "Blunders"],
  leftOut: (n: number) => `Not counted: ${count(n, "decision")} that a bot or another player made in this seat.`,
  noHindsight: "Each decision is judged only by what its player could see at the time.",
  chart: "How the game went",
  chartLabel: "Chart of the four totals after each hand. Lower is better.",
  turningPoints: "Turning points",
  takesLead: (name: string) => `${name} takes the lead`,
  hands: {
    title: "Cards, play and luck",
    luckIs: "Luck is how the hidden cards lay, and what the others did.",
    cards: (points: string) => `Played well, these cards take ${points} points on average.`,
    play: (points: string) => `The player’s decisions added ${points}.`,
    cleanPlay: "The player’s decisions added nothing.",
    standIn: (points: string) => `Moves that others made in this seat added ${points}.`,
    badLuck: (points: string) => `Bad luck added ${points}.`,
    goodLuck: (points: string) => `Good luck saved ${points}.`,
    moonCounts: "Here a moon counts as −13 for its shooter and 13 for the others: the same gap of 26.",
  },

  // A decision
  thePass: "The pass",
  bestMove: "The best move",
  goodMove: "A good move",
  risksPlace: "It saves points, but risks a place",
  verdicts: ["Inaccuracy", "Mistake", "Blunder"],
  cost: (verdict: string, points: string) => `${verdict}: it costs ${points} points`,
  withinNoise: "The figures are estimates, and this gap is too uncertain to call a mistake.",
  best: "Best",
  chosen: "Chosen",
  figuresMean: "Each figure is the points that a move costs on average, against the best.",
  byBot: "A bot made this move for the player, so it is not counted.",
  byOther: (name: string) => `${name} had the seat in this hand, so this move is not counted.`,
  noDecision: "This player has no choice to make at this step. Step on, or go to a mistake.",
  previousMistake: "Previous mistake",
  nextMistake: "Next mistake",

  // Trying again
  soFar: "This hand so far",
  passed: "Passed",
  received: "Received",
  anotherMove: "Try another move",
  noSuchDecision: "This game has no such decision.",
  puzzles: {
    title: "Puzzles",
    number: (n: number, of: number) => `${n} of ${of}, from your own games. Find a better move.`,
    skip: "Skip",
    next: "Next puzzle",
    none: "You have no puzzles to solve.",
    nextDue: (date: string) => `No puzzle is due now. The next comes back on ${date}.`,
    comeFrom: "When a game of yours is reviewed, your mistakes in it come back here for another try.",
  },

  // A profile
  trend: {
    title: "Decisions",
    none: "No game has been reviewed yet. A review says what each decision cost.",
    tooFew: (cost: string, games: number, needed: number) =>
      `Decisions cost ${cost} points a hand over ${count(games, "reviewed game")}; it takes ${needed} to look for a trend.`,
    unclear: (cost: string, games: number) =>
      `Decisions cost ${cost} points a hand over ${games} reviewed games, with no clear change.`,
    better: (before: string, after: string, games: number) =>
      `Improving: over ${games} reviewed games, decisions cost ${before} points a hand in the earlier half and ${after} in the later.`,
    worse: (before: string, after: string, games: number) =>
      `Slipping: over ${games} reviewed games, decisions cost ${before} points a hand in the earlier half and ${after} in the later.`,
    graphLabel: (from: string, to: string) => `Graph of the cost a hand, from ${from} to ${to}`,
    graphShows: "Points a hand lost to decisions, in each reviewed game. Lower is better.",
  },
  latest: {
    offer: (n: number) => (n === 1 ? "Review your latest unreviewed game" : `Review your latest ${n} unreviewed games`),
    working: (n: number, of: number) => `Reviewing game ${n} of ${of}…`,
  },
};
