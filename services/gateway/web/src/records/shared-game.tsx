import { createClient } from "@connectrpc/connect";
import { playBotsAsGuest } from "../account/guest-entry";
import { Welcome } from "../account/welcome";
import { isTransient, metadataOf, reasonOf } from "../api/refusal";
import { isClosed, knownCode, takesGuests } from "../api/server";
import { transport } from "../api/transport";
import { RatingService } from "../gen/corazones/rating/v1/rating_pb";
import { t } from "../i18n";
import { link, route } from "../router";
import { Button } from "../ui/button";
import { Pending, useLoad } from "../ui/load";
import { GameRecord } from "./game-page";

const withoutToken = createClient(RatingService, transport());

/** A replay as somebody sees it who has not come in. */
export function SharedGame({ id }: { id: string }) {
  const loading = useLoad(
    () => withoutToken.getGame({ tableId: id, registrationCode: knownCode.value }),
    id + route.value.key,
  );
  const { value, error } = loading;
  const words = t().sharing;
  if (error !== undefined && !isTransient(error) && reasonOf(error) !== "RATE_LIMITED") {
    const unknown = metadataOf(error, "no_public_game") || reasonOf(error) === "BAD_REQUEST";
    return <Welcome because={unknown ? words.privateOrUnknown : words.logInToSee} />;
  }
  if (!value?.game) return <Pending of={loading} />;
  return (
    <GameRecord game={value.game}>
      <div class="account-offer">
        <p>{words.tryIt}</p>
        {takesGuests() && (
          <Button class="gold" onClick={playBotsAsGuest}>
            {t().front.playNow}
          </Button>
        )}
        <a class="button" href={link()}>
          {isClosed() ? t().logIn : words.comeIn}
        </a>
      </div>
    </GameRecord>
  );
}
