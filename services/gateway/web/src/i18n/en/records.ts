import { count } from "./counting";

export const records = {
  // The deal check
  checkDeal: "Check this deal",
  dealIsFair: "The deal was fair. The server fixed its seed before your cut, so it could not choose the cards.",
  dealIsConsistent: "The deals follow from the seed. Only a browser that made a cut in this game can prove more.",
  dealIsUncut: "The deals follow from the seed. No cut was made at this table.",
  dealFails: "This deal does not check out.",
  claims: {
    seed: "The seed matches the commitment on record.",
    deals: "The shuffle, redone here, gives every card that was played.",
    commitment: "The seed matches the commitment that this browser saw.",
    cut: "The random cut from this browser went into the shuffle.",
    hands: "The shuffle gives the very hands that you were shown.",
  },
  holds: "True:",
  fails: "False:",
  cutUnused: "The deals follow from the seed, but this browser’s cut was not used, so it cannot prove more.",
  cutElsewhere:
    "If you got ready on another device first, its cut counted instead: check the deal there. If you did not, the server ignored your cut.",
  theNumbers: "The numbers",
  commitment: "Commitment",
  seed: "Seed",
  yourCut: "Your cut",

  // Ratings
  rating: "Rating",
  practice: "Practice",
  people: "People",
  noLeaders: "Nobody is ranked yet.",
  boardNeeds: (games: number, opponents: number, days: number) =>
    `To be ranked: ${count(games, "rated game")} against at least ${count(opponents, "person", "people")}, and one in the last ${count(days, "day")}.`,
  rankedAt: (rank: number) => `Number ${rank} on the leaderboard`,
  games: "Games",
  gamesCount: (n: number) => count(n, "game"),
  winsLabel: "Wins",
  moons: "Moons",
  pointsPerHand: "Points per hand",
  graphLabel: (from: number, to: number) => `Graph of the rating, from ${from} to ${to}`,
  ratingComesFrom: "This rating moves with rated games of four people.",
  practiceComesFrom: "This rating moves with games against three bots.",
  history: "History",
  noGames: "No games yet.",
  noPublicGames: "No public games yet.",
  gamesArePrivate: "This player’s games are private.",
  forfeitsCount: (n: number) => `${n} forfeited`,
  totalPoints: (total: string) => `${total} ${total === "1" ? "point" : "points"}`,
  joinedAtHand: (hand: number) => `Joined at hand ${hand}`,
  replacedAtHand: (hand: number) => `Replaced at hand ${hand}`,
  tournamentRound: (round: number) => `Tournament, round ${round}`,
  withHint: "With a hint",
  busyServer: "Busy server, weaker experts",

  // How a game ended
  stoppedBy: {
    leaving: (names: string, _people: number) => `${names} left the game.`,
    notReady: (names: string, people: number) => `${names} ${people > 1 ? "were" : "was"} not ready in time.`,
    nobodyReturned: "Nobody came back to the table in time.",
    tournament: "The tournament was cancelled, or a moderator ended the game.",
    operator: "A moderator ended the game.",
  },
  noWinner: "No winner",
  stoppedHere: "The game stopped here",
  tookOver: (latecomer: string, replaced: string, hand: number) =>
    `${latecomer} played in place of ${replaced} from hand ${hand}.`,
  walkover: (name: string) =>
    `The rating of ${name} did not move: the others forfeited too early for the game to count.`,
  onlyForfeitsLose: "The game stopped early, so only those who had forfeited it lose rating.",
  unfinishedPractice: "A practice game that is not finished counts as last place.",
  hintWasTaken: "A hint was taken, so this game could not raise the practice rating.",
  expertsWeakened: (names: string, experts: number) =>
    `The server was busy, so the ${experts > 1 ? "experts" : "expert"} ${names} counted as weaker.`,
};
