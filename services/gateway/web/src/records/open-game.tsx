import type { VNode } from "preact";
import { Welcome } from "../account/welcome";
import { isTransient, metadataOf, reasonOf } from "../api/refusal";
import { knownCode } from "../api/server";
import { myId } from "../api/session";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { t } from "../i18n";
import { route } from "../router";
import { Pending, useLoad } from "../ui/load";
import { records } from "./client";

/** Fetches a game for its child to show. A visitor who may not see it gets the front page, with the reason. */
export function OpenGame({ id, children }: { id: string; children(game: Game): VNode }) {
  const loading = useLoad(
    () => records().getGame({ tableId: id, registrationCode: knownCode.value }),
    id + route.value.key,
    0,
    "game",
  );
  const { value, error } = loading;
  if (!myId.value && error !== undefined && !isTransient(error) && reasonOf(error) !== "RATE_LIMITED") {
    const unknown = metadataOf(error, "no_public_game") || reasonOf(error) === "BAD_REQUEST";
    return <Welcome because={unknown ? t().sharing.privateOrUnknown : t().sharing.logInToSee} />;
  }
  return value?.game ? children(value.game) : <Pending of={loading} />;
}
