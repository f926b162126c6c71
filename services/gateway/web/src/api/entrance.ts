// The ways in: as a guest, by registering, by a password and by a recovery code.
import { load, save } from "../storage";
import { accounts } from "./clients";
import { newRequestId } from "./request-id";
import { knownCode } from "./server";
import { amGuest, anonymous, beginSession, myName, renew } from "./session";

const requestKey = "corazones.registration.v1";
const returningKey = "corazones.returning.v1";

/** Somebody has had an account in this browser. */
export const isReturning = (): boolean => !!load(returningKey);

function admit(answer: Parameters<typeof beginSession>[0]): void {
  save(requestKey, undefined);
  save(returningKey, true);
  beginSession(answer);
}

/** The same until somebody gets in, through a reload too, so that a repeat after a lost reply logs them in. */
function requestId(): string {
  const id = load<string>(requestKey) ?? newRequestId();
  save(requestKey, id);
  return id;
}

export async function enterAsGuest(): Promise<void> {
  beginSession(await anonymous.createGuest({ registrationCode: knownCode.value }));
}

export async function register(username: string, password: string, program: boolean): Promise<void> {
  const registrationCode = knownCode.value;
  admit(await anonymous.register({ username, password, program, registrationCode, requestId: requestId() }));
}

/** Turns the guest into a person, with their games. */
export async function registerGuest(username: string, password: string): Promise<void> {
  // Register would ignore a token whose session has ended, and make an account without the games. This fails instead.
  await renew();
  // A try whose reply was lost may have registered them. Only under the same name is another try a repeat of it.
  if (!amGuest.value && myName.value !== username.trim()) return;
  admit(await accounts.register({ username, password, registrationCode: knownCode.value, requestId: requestId() }));
}

/** `first` is for a guest, who gives up their own session only once the password has proved right. */
export async function logIn(username: string, password: string, first?: () => Promise<void>): Promise<void> {
  const answer = await anonymous.login({ username, password });
  await first?.();
  admit(answer);
}

export async function recover(username: string, recoveryCode: string, newPassword: string): Promise<void> {
  admit(await anonymous.recoverAccount({ username, recoveryCode, newPassword }));
}
