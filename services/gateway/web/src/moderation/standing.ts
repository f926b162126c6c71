// What the moderators and the operator have made of the player's own account.
import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { computed, effect, signal, untracked } from "@preact/signals";
import { accounts } from "../api/clients";
import { isTransient } from "../api/refusal";
import { retry } from "../api/retry";
import { amGuest, myId, myName } from "../api/session";
import type { Account } from "../gen/corazones/account/v1/account_pb";

const fetched = signal<Account | undefined>(undefined);

export const ownAccount = computed(() => (fetched.value?.user?.id === myId.value ? fetched.value : undefined));
export const amModerator = computed(() => !!ownAccount.value?.moderator);

/** Set while the player is muted. The lobby's stream brings it. */
export const muteEnd = signal<Timestamp | undefined>(undefined);

// A timer fires at once if it is set for over 24 days.
const longestTimer = 2 ** 31 - 1;

export async function fetchOwnAccount(signal?: AbortSignal): Promise<Account | undefined> {
  const { account } = await accounts.getAccount({}, { signal });
  fetched.value = account;
  return account;
}

export function followStanding(): void {
  effect(() => {
    // A rename shows first as a new name, which comes with new tokens.
    if (!myId.value || !myName.value || amGuest.value) return;
    const stop = new AbortController();
    const again = (error: unknown) => !stop.signal.aborted && isTransient(error);
    // Everything else works without it.
    untracked(() => retry(() => fetchOwnAccount(stop.signal), again)).catch(() => {});
    return () => stop.abort();
  });
  effect(() => {
    void myId.value;
    muteEnd.value = undefined;
  });
  effect(() => {
    if (!muteEnd.value) return;
    const left = timestampMs(muteEnd.value) - Date.now();
    const lift = () => {
      muteEnd.value = undefined;
    };
    if (left <= 0) return lift();
    const timer = setTimeout(lift, Math.min(left, longestTimer));
    return () => clearTimeout(timer);
  });
}
