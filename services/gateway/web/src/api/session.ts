// The login, shared by every tab through local storage.
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { batch, computed, signal } from "@preact/signals";
import { AccountService, type Session, type User } from "../gen/corazones/account/v1/account_pb";
import { load, onChange, save } from "../storage";
import { isTransient, metadataOf, reasonOf } from "./refusal";
import { transport } from "./transport";

const key = "corazones.session.v1";
const logoutKey = "corazones.logout.v1";

// Tokens last 15 minutes. Counting from their arrival does not depend on the device's clock being right.
const renewAfter = 10 * 60_000;

interface Login {
  userId: string;
  name: string;
  guest?: boolean;
  program?: boolean;
  accessToken: string;
  refreshToken: string;
  renewAt: number;
  unsavedCode?: string;
}

const login = signal(load<Login>(key));

/** For the calls that need no token. */
export const anonymous = createClient(AccountService, transport());

/** The user's id, or "" when nobody is logged in. */
export const myId = computed(() => login.value?.userId ?? "");
export const myName = computed(() => login.value?.name ?? "");
export const amGuest = computed(() => !!login.value?.guest);
export const amProgram = computed(() => !!login.value?.program);

/** A new recovery code, until its owner says that they have saved it. It outlasts a reload, but not a logout. */
export const unsavedCode = computed(() => login.value?.unsavedCode);

type LogoutCause = "sessionEnded" | "accountDeleted" | "guestEnded" | "banned";

/** Why nobody is logged in any longer, unless the user logged out here. Open tabs share it, and a new one starts without. */
export const logoutCause = signal<LogoutCause | undefined>(undefined);

onChange(key, () => {
  login.value = load(key);
});
onChange(logoutKey, () => {
  logoutCause.value = load(logoutKey);
});

function keep(next: Login | undefined, cause?: LogoutCause): void {
  save(logoutKey, cause);
  save(key, next);
  batch(() => {
    logoutCause.value = cause;
    login.value = next;
  });
}

const identity = ({ id, username, guest, program }: User) => ({ userId: id, name: username, guest, program });

const tokens = (session?: Session) => ({
  accessToken: session?.accessToken ?? "",
  refreshToken: session?.refreshToken ?? "",
  renewAt: Date.now() + renewAfter,
});

export function beginSession({
  user,
  session,
  recoveryCode,
}: {
  user?: User;
  session?: Session;
  recoveryCode?: string;
}): void {
  if (user) keep({ ...identity(user), ...tokens(session), unsavedCode: recoveryCode });
}

export function setUnsavedCode(code: string | undefined): void {
  const stored = load<Login>(key);
  if (stored) keep({ ...stored, unsavedCode: code });
}

export const forget = (cause?: LogoutCause): void => keep(undefined, cause);

let loggingOut = false;

/** Whoever leaves a shared computer must be logged out of it, even if the call to end the session fails. */
export async function logOut(endSession: () => Promise<unknown>): Promise<void> {
  loggingOut = true;
  await endSession().catch(() => {});
  loggingOut = false;
  forget();
}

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
  if (!before) {
    login.value = undefined;
    return;
  }
  const unchanged = () => load<Login>(key)?.refreshToken === before.refreshToken;
  try {
    const { refreshToken, userId } = before;
    const { session, user } = await anonymous.refresh({ refreshToken, userId }, { timeoutMs: 5000 });
    // Read again, since the recovery code may have been saved meanwhile.
    if (unchanged()) keep({ ...(load<Login>(key) ?? before), ...(user && identity(user)), ...tokens(session) });
  } catch (error) {
    if (!unchanged()) return;
    const { code } = ConnectError.from(error);
    if (!isTransient(error) && (code === Code.Unauthenticated || code === Code.PermissionDenied) && !loggingOut) {
      forget(causeOf(error, before));
    }
    throw error;
  }
}

function causeOf(refusal: unknown, { guest }: Login): LogoutCause {
  if (reasonOf(refusal) === "BANNED") return "banned";
  if (metadataOf(refusal, "deleted")) return "accountDeleted";
  return guest ? "guestEnded" : "sessionEnded";
}
