import { createClient, type Interceptor } from "@connectrpc/connect";
import { AccountService } from "../gen/corazones/account/v1/account_pb";
import { LobbyService } from "../gen/corazones/lobby/v1/lobby_pb";
import { RatingService } from "../gen/corazones/rating/v1/rating_pb";
import { TableService } from "../gen/corazones/table/v1/table_pb";
import { isTransient, reasonOf } from "./refusal";
import { retry } from "./retry";
import { accessToken, renew } from "./session";
import { transport } from "./transport";

export const needsNewToken = (error: unknown): boolean => ["TOKEN_EXPIRED", "BAD_TOKEN"].includes(reasonOf(error));

const rideOutBlips: Interceptor = (next) => (request) =>
  retry(
    () => next(request),
    (error, failures) => failures < 3 && isTransient(error) && !request.stream && !request.signal.aborted,
  );

const authorize: Interceptor = (next) => async (request) => {
  const send = (token: string) => {
    request.header.set("authorization", `Bearer ${token}`);
    return next(request);
  };
  const token = accessToken();
  try {
    return await send(token);
  } catch (error) {
    if (request.stream || !needsNewToken(error)) throw error;
    // Another call or another tab may have renewed it meanwhile.
    if (accessToken() === token) await renew();
    return send(accessToken());
  }
};

export const authorized = transport(rideOutBlips, authorize);

export const accounts = createClient(AccountService, authorized);
export const lobby = createClient(LobbyService, authorized);
export const tables = createClient(TableService, authorized);
export const ratings = createClient(RatingService, authorized);
