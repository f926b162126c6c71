import { count } from "./counting";

const the = (cards: string[]) => new Intl.ListFormat("en").format(cards.map((card) => `the ${card}`));

export const lesson = {
  coach: "Coach",
  next: "Next",
  dismiss: "Play on without the coach",
  dismissed: "To bring the coach back, open “How to play”.",
  watch: "Watch the others play. The game will wait for you.",
  topics: {
    aim: "The aim",
    tricks: "Taking a trick",
    passing: "Passing",
    start: "The two of clubs",
    leading: "Leading",
    following: "Following suit",
    discarding: "None of the suit",
    hearts: "Hearts are broken",
    queen: "The queen",
    moon: "The moon",
    score: "Your score",
  },
  aim: "Take as few points as you can. Each heart that you take is 1 point, and the queen of spades is 13. The other cards count for nothing.",
  tricks:
    "Everybody plays one card, and the four are a trick. You must play the first card’s suit if you can. The highest card of that suit takes the trick, and its points. Aces are high.",
  pass: {
    three: "First pass three cards to your left: the most dangerous.",
    queen: (cards: string[]) => `Try ${the(cards)}: she can cost you 13.`,
    highSpade: (cards: string[]) => `The queen can fall on ${the(cards)}.`,
    highHeart: (cards: string[]) => `You would take other hearts with ${the(cards)}.`,
    high: (cards: string[]) => `High cards take tricks, so give away ${the(cards)}.`,
  },
  start: {
    received: "The three outlined cards were passed to you.",
    you: "The two of clubs always starts, and you have it, so play it. To play a trick’s first card is to lead.",
    other: (name: string) =>
      `The two of clubs always starts, and ${name} had it. To play a trick’s first card is to lead.`,
  },
  only: (card: string) => `You can play only the ${card}.`,
  lead: {
    yours: "You took the last trick, so you lead.",
    noHearts: "You may not lead a heart until one has been played.",
    low: (card: string) => `The lower the card, the less likely it is to take the trick. Try the ${card}.`,
  },
  follow: {
    must: (suit: string) => `The trick began with ${suit}, so you must follow with ${suit}.`,
    firstTrick: (card: string) =>
      `Points are kept off the first trick, so it is a good time to use up your highest, the ${card}.`,
    free: (card: string) => `You play last and there are no points in it, so you can safely use up the ${card}.`,
    under: (card: string, top: string) => `The ${card} stays under the ${top}, so it cannot take the trick.`,
    over: (card: string) => `All of yours are higher. Try the ${card}, and hope that somebody beats it.`,
    mustTake: (card: string) => `You take this trick whatever you play, so use up the ${card}.`,
  },
  discard: {
    none: (suit: string) => `You have no ${suit}, so you play another suit, which cannot take the trick.`,
    noPoints: "Points are kept off the first trick.",
    queen: (card: string) => `This is your chance to give somebody the ${card}, and her 13 points.`,
    highSpade: (card: string) => `Be rid of the ${card}, before the queen falls on it.`,
    highHeart: (card: string) => `Give away the ${card}: it is a point for somebody else.`,
    high: (card: string) => `Be rid of a card that might take one later, such as the ${card}.`,
  },
  taken: {
    led: (suit: string) => `That trick began with ${suit}.`,
    yours: (card: string) => `Your ${card} was the highest of them.`,
    theirs: (card: string, name: string) => `${name}’s ${card} was the highest of them.`,
    otherSuit: (card: string) => `The ${card} is of another suit, so it could not take it.`,
    free: "With no heart and no queen of spades, it cost nothing.",
    hearts: (n: number) => `It had ${count(n, "heart")}, and a heart is 1 point.`,
  },
  heartsBroken:
    "That trick had the first heart of this hand. Until now hearts could not be led. From now on anybody may start a trick with one.",
  queen: {
    held: "You hold the queen of spades, who is 13 points. Do not lead her. Play her when you have none of the suit that was led, or under the king or ace of spades.",
    out: "Somebody else holds the queen of spades, who is 13 points. She can fall on your king or ace of spades, or on any trick whose suit her holder has run out of.",
    under: (top: string) =>
      `The ${top} is higher than your queen. Play her now, and somebody else takes her 13 points.`,
    mayFall: (card: string) => `Careful: the queen may fall on your ${card}.`,
    inTrick: "Careful: the queen is in this trick.",
    onYou: "The queen of spades was in that trick, so her 13 points are yours. It happens to everybody.",
    onOther: (name: string) => `The queen of spades was in that trick, so her 13 points go to ${name}.`,
    gone: "Now only hearts are left to avoid.",
  },
  moon: {
    youHaveAll: "You have all the points so far.",
    hasAll: (name: string) => `${name} has all the points so far.`,
    rule: "Whoever takes all 13 hearts and the queen “shoots the moon”: they score 0, and everybody else scores 26.",
    stop: (name: string) => `${name} may shoot the moon. Give them no points, and take one yourself if you can.`,
    goOn: "You still have all the points. Take the rest with high cards, and you shoot the moon.",
    over: "Two players have points now, so nobody can shoot the moon in this hand. Every point counts against its taker.",
    youShot: "You took every heart and the queen. That is the moon: you score 0, and everybody else scores 26.",
    shot: (name: string) =>
      `${name} took every heart and the queen. That is the moon: they score 0, and everybody else scores 26.`,
  },
  score: {
    took: (points: number) => `You took ${points} of the 26 points.`,
    onlyHearts: (n: number) => `That is 1 for each heart, and you had ${n}.`,
    withQueen: (n: number) => `The queen was 13${n ? `, and hearts were ${n} more` : ""}.`,
    noMoon: "Nobody took them all, so there was no moon.",
    realGame: "A real game goes on, hand after hand, until somebody has 50. The lowest total wins.",
    play: "Play a real game",
  },
};
