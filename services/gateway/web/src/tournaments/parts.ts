// All that the rest of the client shows of tournaments. Each part is fetched when it is first shown.
import { onDemand } from "../ui/on-demand";

const quiet = { quiet: true };

export const TournamentsPage = onDemand(async () => (await import("./lists")).TournamentsPage);
export const TournamentPage = onDemand(async () => (await import("./page")).TournamentPage);
export const ComparePage = onDemand(async () => (await import("./compare")).ComparePage);

export const ClubTournaments = onDemand(async () => (await import("./lists")).ClubTournaments);
export const UpcomingTournaments = onDemand(async () => (await import("./upcoming")).UpcomingTournaments, quiet);
export const Wins = onDemand(async () => (await import("./wins")).Wins, quiet);

export const RoundBanner = onDemand(async () => (await import("./at-table")).RoundBanner, quiet);
export const RoundLeaving = onDemand(async () => (await import("./at-table")).RoundLeaving);
export const RoundResult = onDemand(async () => (await import("./result")).RoundResult);
export const PartOfTournament = onDemand(async () => (await import("./record")).PartOfTournament, quiet);
export const RoundOfGame = onDemand(async () => (await import("./record")).RoundOfGame, quiet);
