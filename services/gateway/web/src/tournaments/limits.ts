// The server decides; these only let a page say so beforehand.
import { Format } from "../gen/corazones/tournament/v1/tournament_pb";

export const mostEntrants = 2000;
export const mostRounds = 20;
export const longestName = 60;

export const fewestEntrants = (format: Format): number => (format === Format.DUPLICATE ? 5 : 2);
