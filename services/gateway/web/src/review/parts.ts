// All that the first visit's code shows of reviews. Each part is fetched when it is first shown.
import { onDemand } from "../ui/on-demand";

export const ReviewPage = onDemand(async () => (await import("./page")).ReviewPage);
export const TryPage = onDemand(async () => (await import("./try-page")).TryPage);
export const PuzzlesPage = onDemand(async () => (await import("./puzzles")).PuzzlesPage);
export const HintReason = onDemand(async () => (await import("./hint-reason")).HintReason, { quiet: true });
