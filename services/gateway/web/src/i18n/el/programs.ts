import type { programs as english } from "../en/programs";
import { count } from "./counting";

const played = (games: number) => count(games, "παρτίδα", "παρτίδες");
const lately = (days: number) => `και η τελευταία το πολύ πριν από ${count(days, "μέρα", "μέρες")}`;

export const programs: typeof english = {
  programs: {
    forAuthors: "Για προγραμματιστές",
    isForProgram: "Ο λογαριασμός είναι για πρόγραμμα",
    accountMeans:
      "Αυτό δεν αλλάζει. Έχει ετικέτα, κάθεται μόνο όπου δέχονται προγράμματα και κατατάσσεται χωριστά από τους ανθρώπους.",
    allow: "Δεκτά και προγράμματα",
    allowed: "Δέχεται προγράμματα",
    notAllowed: "Αυτό το τραπέζι δεν δέχεται προγράμματα.",
    mixIsUnrated: "Η παρτίδα είναι φιλική, επειδή παίζουν μαζί άνθρωποι και προγράμματα.",
    ratedNeeds:
      "Μια παρτίδα με βαθμολογία θέλει τέσσερα προγράμματα, όριο 50 και πάνω, έως ένα λεπτό ανά κίνηση και καμία παραλλαγή.",
    ratingComesFrom: "Αυτή η βαθμολογία αλλάζει με παρτίδες τεσσάρων προγραμμάτων.",
    rankedAt: (rank) => `${rank}η θέση στα προγράμματα`,
    board: "Προγράμματα",
    opponents: "Αντίπαλοι",
    eachOther: "Μεταξύ τους",
    boardNeeds: (games, opponents, days) =>
      `Για την κατάταξη: ${played(games)} με βαθμολογία, με τουλάχιστον ${count(opponents, "πρόγραμμα", "προγράμματα")}, ${lately(days)}.`,
    botBoardNeeds: (games, days) => `Για την κατάταξη: ${played(games)} εξάσκησης, ${lately(days)}.`,
  },

  tokens: {
    title: "Κλειδιά API",
    means: "Με ένα κλειδί, ένα πρόγραμμα παίζει με αυτόν τον λογαριασμό χωρίς τον κωδικό σου, ώσπου να το ανακαλέσεις.",
    name: "Για τι είναι το κλειδί",
    create: "Νέο κλειδί",
    fresh: "Το νέο σου κλειδί. Αντίγραψέ το τώρα: δεν θα εμφανιστεί ξανά.",
    made: (date) => `Δημιουργία: ${date}`,
    used: (date) => `Τελευταία χρήση: ${date}`,
    neverUsed: "Δεν έχει χρησιμοποιηθεί",
    revoke: "Ανάκληση",
    revokeName: (name) => `Ανάκληση του κλειδιού ${name};`,
    revokingMeans: "Ό,τι χρησιμοποιεί αυτό το κλειδί αποσυνδέεται αμέσως, ακόμα και στη μέση μιας παρτίδας.",
  },

  downloads: {
    title: "Λήψη των δεδομένων σου",
    means: "Οι γραμμές JSON έχουν κάθε φύλλο κάθε παρτίδας. Το CSV έχει μία σειρά ανά παρτίδα, για υπολογιστικό φύλλο.",
    account: "Λογαριασμός (JSON)",
    jsonl: "Παρτίδες (γραμμές JSON)",
    csv: "Παρτίδες (CSV)",
    progress: (games) => `${played(games)} ως τώρα…`,
    done: (games) => `Κατέβασες ${played(games)}.`,
  },
  latestGames: "Πρόσφατες παρτίδες",
};
