// The login, shared by every tab through local storage.
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { computed, signal } from "@preact/signals";
import { AccountService, type Session, type User } from "../gen/corazones/account/v1/account_pb";
import { load, onChange, save } from "../storage";
import { isTransient } from "./refusal";
import { transport } from "./transport";

const key = "corazones.session.v1";

// Tokens last 15 minutes. Counting from their arrival does not depend on the device's clock being right.
const renewAfter = 10 * 60_000;

interface Login {
  userId: string;
  name: string;
  accessToken: string;
  refreshToken: string;
  renewAt: number;
}

const login = signal(load<Login>(key));
const anonymous = createClient(AccountService, transport());

/** The user's id, or "" when nobody is logged in. */
export const myId = computed(() => login.value?.userId ?? "");
export const myName = computed(() => login.value?.name ?? "");

onChange(key, () => {
  login.value = load(key);
});

function keep(next: Login | undefined): void {
  save(key, next);
  login.value = next;
}

const tokens = (session?: Session) => ({
  accessToken: session?.accessToken ?? "",
  refreshToken: session?.refreshToken ?? "",
  renewAt: Date.now() + renewAfter,
});

export async function enter(how: "register" | "login", username: string, password: string): Promise<void> {
  const { user, session }: { user?: User; session?: Session } = await anonymous[how]({ username, password });
  keep({ userId: user?.id ?? "", name: user?.username ?? "", ...tokens(session) });
}

export const forget = (): void => keep(undefined);

let nextEarlyTry = 0;

/** Renews in the background: the old token is still good, and no move should wait for the account service. */
export function accessToken(): string {
  const stored = load<Login>(key);
  if (stored && Date.now() > Math.max(stored.renewAt, nextEarlyTry)) {
    nextEarlyTry = Date.now() + 30_000;
    renew().catch(() => {});
  }
  return stored?.accessToken ?? "";
}

let renewing: Promise<void> | undefined;

/** Gets new tokens, or logs out if the session has ended. */
export function renew(): Promise<void> {
  renewing ??= refresh().finally(() => {
    renewing = undefined;
  });
  return renewing;
}

// Tabs need no lock: a refresh token works until a newer one is used, every tab starts from the stored
// one, and an answer counts only if no other tab has stored something meanwhile.
async function refresh(): Promise<void> {
  const before = load<Login>(key);
  if (!before) return forget();
  const unchanged = () => load<Login>(key)?.refreshToken === before.refreshToken;
  try {
    const { session } = await anonymous.refresh({ refreshToken: before.refreshToken }, { timeoutMs: 5000 });
    if (unchanged()) keep({ ...before, ...tokens(session) });
  } catch (error) {
    if (!unchanged()) return;
    const { code } = ConnectError.from(error);
    if (!isTransient(error) && (code === Code.Unauthenticated || code === Code.PermissionDenied)) forget();
    throw error;
  }
}
