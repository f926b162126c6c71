import { count } from "./counting";

export const programs = {
  programs: {
    forAuthors: "For programmers",
    isForProgram: "This account is for a program",
    accountMeans:
      "That is for good. It is labelled, sits only where programs are let in, and is ranked apart from people.",
    allow: "Let programs sit here",
    allowed: "Programs welcome",
    notAllowed: "This table does not let programs in.",
    mixIsUnrated: "This game is unrated, because people and programs are playing together.",
    ratedNeeds: "A rated game has four programs, a target of 50 or more, turns of up to a minute and no house rules.",
    ratingComesFrom: "This rating moves with rated games of four programs.",
    rankedAt: (rank: number) => `Number ${rank} among programs`,
    board: "Programs",
    opponents: "Opponents",
    eachOther: "Against each other",
    boardNeeds: (games: number, opponents: number, days: number) =>
      `To be ranked: ${count(games, "rated game")} against at least ${count(opponents, "program")}, and one in the last ${count(days, "day")}.`,
    botBoardNeeds: (games: number, days: number) =>
      `To be ranked: ${count(games, "practice game")}, and one in the last ${count(days, "day")}.`,
  },

  tokens: {
    title: "API tokens",
    means: "A token lets a program play on this account without your password, until you revoke it.",
    name: "What the token is for",
    create: "Make a token",
    fresh: "Your new token. Copy it now: it is not shown again.",
    made: (date: string) => `Made ${date}`,
    used: (date: string) => `Last used ${date}`,
    neverUsed: "Never used",
    revoke: "Revoke",
    revokeName: (name: string) => `Revoke ${name}?`,
    revokingMeans: "Whatever uses this token is cut off at once, even in the middle of a game.",
  },

  downloads: {
    title: "Download your data",
    means: "JSON lines have every card of every game. CSV has one row for each game, for a spreadsheet.",
    account: "Account (JSON)",
    jsonl: "Games (JSON lines)",
    csv: "Games (CSV)",
    progress: (games: number) => `${count(games, "game")} so far…`,
    done: (games: number) => `Downloaded ${count(games, "game")}.`,
  },
  latestGames: "Latest games",
};
