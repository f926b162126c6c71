// What a moderator can do, and the buttons that propose it.
import { signal } from "@preact/signals";
import type { Account } from "../../gen/corazones/account/v1/account_pb";
import { moderation } from "../client";
import { words } from "./words";

export const hour = 3600;
export const day = 24 * hour;

interface Details {
  reason: string;
  /** Zero for no end. */
  seconds: number;
  newUsername: string;
}

interface Act {
  /** `id` is that of the user, the table or the report. */
  perform(id: string, details: Details): Promise<unknown>;
  /** The seconds to choose from. The second of them is the default. */
  durations?: number[];
  grave?: boolean;
}

const lasting = (seconds: number) => ({ seconds: BigInt(seconds) });

export type ActName = keyof ReturnType<typeof words>["acts"];

export const acts: Record<ActName, Act> = {
  mute: {
    perform: (user, { reason, seconds }) => moderation.muteUser({ user, reason, duration: lasting(seconds) }),
    durations: [hour, day, 7 * day, 30 * day],
  },
  unmute: { perform: (user, { reason }) => moderation.muteUser({ user, reason, duration: lasting(0) }) },
  ban: {
    perform: (user, { reason, seconds }) =>
      moderation.banUser({ user, reason, banned: true, duration: seconds ? lasting(seconds) : undefined }),
    durations: [day, 7 * day, 30 * day, 0],
    grave: true,
  },
  unban: { perform: (user, { reason }) => moderation.banUser({ user, reason, banned: false }) },
  rename: { perform: (user, { reason, newUsername }) => moderation.renameUser({ user, reason, newUsername }) },
  endTable: { perform: (tableId, { reason }) => moderation.endTable({ tableId, reason }), grave: true },
  closeReport: { perform: (reportId, { reason }) => moderation.closeReport({ reportId, reason }) },
};

export interface Proposal {
  act: ActName;
  id: string;
  /** The user whom it is done to. */
  name?: string;
}

/** The act that awaits its details and a confirmation. */
export const proposal = signal<Proposal | undefined>(undefined);

export function ActButton(proposed: Proposal) {
  const { act } = proposed;
  return (
    <button
      type="button"
      class={`small ${act === "closeReport" ? "primary" : acts[act].grave ? "danger" : ""}`}
      onClick={() => {
        proposal.value = proposed;
      }}
    >
      {words().acts[act].verb}
    </button>
  );
}

/** The acts that fit an account as it stands. */
export function UserActs({ account: { user, moderator, muteEndTime, banned } }: { account: Account }) {
  if (!user) return null;
  if (moderator) return <small>{words().outOfReach}</small>;
  const fitting: ActName[] = [muteEndTime ? "unmute" : "mute", banned ? "unban" : "ban"];
  if (!user.guest) fitting.push("rename");
  return (
    <>
      {fitting.map((act, i) => (
        // Keyed by place, so that the focus stays when Mute turns into Unmute.
        <ActButton key={i} act={act} id={user.id} name={user.username} />
      ))}
    </>
  );
}
