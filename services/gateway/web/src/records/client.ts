import { createClient } from "@connectrpc/connect";
import { ratings } from "../api/clients";
import { myId } from "../api/session";
import { transport } from "../api/transport";
import { RatingService } from "../gen/corazones/rating/v1/rating_pb";

const withoutToken = createClient(RatingService, transport());

/** The client for a game's record and its reviews, which somebody who has not come in may also ask for. */
export const records = () => (myId.value ? ratings : withoutToken);
