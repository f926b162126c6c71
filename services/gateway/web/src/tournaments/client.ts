// Only ever imported on demand, so that a first visit does not download it.
import { createClient } from "@connectrpc/connect";
import { authorized } from "../api/clients";
import { TournamentService } from "../gen/corazones/tournament/v1/tournament_pb";

export const tournaments = createClient(TournamentService, authorized);
