// Only ever imported on demand, so that players do not download it.
import { createClient } from "@connectrpc/connect";
import { authorized } from "../api/clients";
import { ModerationService } from "../gen/corazones/account/v1/moderation_pb";

export const moderation = createClient(ModerationService, authorized);
