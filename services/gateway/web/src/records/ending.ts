import { type Occasion, type Player, type Stop, StopCause } from "../gen/corazones/game/v1/game_pb";
import { list, t } from "../i18n";
import { nameAt } from "../table/seats";

/** Who stopped a game before its end, and why. It is empty if the game does not say, as older ones do not. */
export function stopSentence(stop: Stop | undefined, players: readonly Player[], occasion?: Occasion): string {
  const names = stop?.seats.map((seat) => nameAt(players, seat)) ?? [];
  switch (stop?.cause) {
    case StopCause.LEFT:
      return names.length > 0 ? t().stoppedBy.leaving(list(names), names.length) : "";
    case StopCause.NOT_READY:
      return names.length > 0 ? t().stoppedBy.notReady(list(names), names.length) : "";
    case StopCause.NOBODY_RETURNED:
      return t().stoppedBy.nobodyReturned;
    case StopCause.OPERATOR:
      return occasion?.tournamentId ? t().stoppedBy.tournament : t().stoppedBy.operator;
    default:
      return "";
  }
}
