import type { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import type { Decision } from "../gen/corazones/rating/v1/review_pb";
import type { Turn } from "./address";

export type TurningPoint = Turn & ({ kind: "lead" | "moon"; seat: Seat } | { kind: "decision"; decision: Decision });

/** The moons, the changes of lead and the given decisions, in the order of the game. A shared lead changes nothing. */
export function turningPoints(game: Game, decisions: Decision[]): TurningPoint[] {
  const points: TurningPoint[] = decisions.map((decision) => {
    const { handNumber, playNumber } = decision;
    return { kind: "decision", handNumber, playNumber, decision };
  });
  let leader: Seat | undefined;
  for (const { handNumber, moonShooter, scores } of game.hands) {
    const end = { handNumber, playNumber: 52 };
    if (moonShooter) points.push({ ...end, kind: "moon", seat: moonShooter });
    const [first, second] = [...scores].sort((a, b) => a.total - b.total);
    if (!first || first.total === second?.total) continue;
    if (handNumber > 1 && first.seat !== leader) points.push({ ...end, kind: "lead", seat: first.seat });
    leader = first.seat;
  }
  return points.sort((a, b) => handsInto(a) - handsInto(b));
}

/** How far into the game a turn is, in hands. */
export const handsInto = ({ handNumber, playNumber }: Turn): number => handNumber - 1 + playNumber / 53;
