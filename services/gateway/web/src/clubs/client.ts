// Only ever imported on demand, so that a first visit does not download it.
import { createClient } from "@connectrpc/connect";
import { authorized } from "../api/clients";
import { ClubService } from "../gen/corazones/club/v1/club_pb";

export const clubs = createClient(ClubService, authorized);
