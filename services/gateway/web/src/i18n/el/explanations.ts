import { Rank } from "../../gen/corazones/game/v1/game_pb";
import type { explanations as english } from "../en/explanations";

const leadsTo = {
  queen: "παίρνεις τους 13 πόντους της ντάμας",
  moon: "πιάνεις το φεγγάρι",
  otherMoon: "άλλος πιάνει το φεγγάρι",
  jack: "παίρνεις τον βαλέ καρό",
};

export const explanations: typeof english = {
  // In the accusative, where βαλές, ρήγας and άσος lose their last letter.
  card: (name, rank) => `${rank === Rank.QUEEN ? "την" : rank >= Rank.JACK ? "τον" : "το"} ${name.replace("ς ", " ")}`,
  playing: (card) => `αν παίξεις ${card}`,
  passing: (cards) => `αν δώσεις ${cards}`,
  never: "ποτέ",
  almostNever: "σχεδόν ποτέ",
  almostAlways: "σχεδόν πάντα",
  always: "πάντα",
  times: (n, of) => `${n} ${n === 1 ? "φορά" : "φορές"} στις ${of}`,
  chance: (event, likelier, more, other, less) =>
    `${likelier}, ${more.adverb ? `${more.adverb} ${leadsTo[event]}` : `${leadsTo[event]} ${more.count}`}· ` +
    `${other}, ${less.adverb ?? less.count}.`,
  hearts: (worse, more, better, fewer) => `${worse}, μαζεύεις ${more} κούπες κατά μέσο όρο· ${better}, ${fewer}.`,
  place: (safer, points, place, other, otherPlace) =>
    `${safer}, θυσιάζεις ${points} πόντους για να φυλάξεις τη θέση σου: τερματίζεις κατά μέσο όρο στη θέση ${place}· ${other}, στη θέση ${otherPlace}.`,
  points: (worse, points, better) =>
    `${worse}, παίρνεις ${points} πόντους περισσότερους απ’ ό,τι ${better}, για πολλούς μικρούς λόγους.`,
  same: (one, other) => `${one}, το αποτέλεσμα είναι περίπου το ίδιο όπως ${other}.`,
};
