import type { Occasion } from "../gen/corazones/game/v1/game_pb";
import { t } from "../i18n";
import { ownClubId } from "../lobby/view";
import { link } from "../router";

/** Where a table's page leads when the player is done there. A club is no place for a visitor to its table. */
export function wayBack(occasion?: Occasion): { href: string; text: string } {
  if (occasion?.tournamentId) return { href: link("tournament", occasion.tournamentId), text: t().toTournament };
  const clubId = occasion?.clubId;
  if (clubId && clubId === ownClubId.value) return { href: link("club", clubId), text: t().toClub };
  return { href: link(), text: t().toLobby };
}
