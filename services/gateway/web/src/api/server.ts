// What the server says of itself, and the code that lets a newcomer in.
import { computed, effect, signal, untracked } from "@preact/signals";
import { type GetServerResponse, Registration } from "../gen/corazones/account/v1/account_pb";
import { link, route } from "../router";
import { load, save } from "../storage";
import { accounts } from "./clients";
import { isTransient } from "./refusal";
import { retry } from "./retry";
import { amGuest, anonymous, myId, renew } from "./session";

export type Server = Pick<GetServerResponse, "name" | "notice" | "registration" | "guests">;

const serverKey = "corazones.server.v1";
const codeKey = "corazones.registrationCode.v1";

/** Until the server answers, what it said on the last visit. */
export const server = signal(load<Server>(serverKey));

export const serverName = computed(() => server.value?.name || "Corazones");

/** The registration code that a link brought, or that was last typed. */
export const knownCode = signal(load<string>(codeKey) ?? "");

/** The code as the server tells it to a member. It is not stored, so that it goes when they log out. */
const membersCode = signal("");

/** The server runs the role that has clubs, tournaments and the daily deal. Most do, so it is true until it says no. */
export const hasClubs = signal(true);

export const needsCode = (): boolean => server.value?.registration === Registration.CODE;
export const isClosed = (): boolean => server.value?.registration === Registration.CLOSED;
export const takesGuests = (): boolean => !!server.value?.guests && !isClosed();

export function rememberCode(code: string): void {
  knownCode.value = code;
  save(codeKey, code);
}

/** A whole address, for somebody who may have no account. It carries the registration code if they will need one. */
export function linkToShare(page: string, id: string, code = ""): string {
  const key = needsCode() ? membersCode.value || knownCode.value : "";
  return new URL(link(page, id, code, key), location.href).href;
}

async function ask(member: boolean): Promise<GetServerResponse> {
  if (!member) return anonymous.getServer({});
  const answer = await accounts.getServer({});
  if (answer.registration !== Registration.CODE || answer.registrationCode) return answer;
  // The call needs no token, so one that has expired is not refused: it only gets no code.
  await renew();
  return accounts.getServer({});
}

/** The health service answers without a token, and does not know the services that the server lacks. */
async function askAboutClubs(): Promise<void> {
  const { status } = await fetch("grpc.health.v1.Health/Check", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ service: "corazones.club.v1.ClubService" }),
  });
  hasClubs.value = status !== 404;
}

export function followServer(): void {
  askAboutClubs().catch(() => {});
  effect(() => {
    if (route.value.key) rememberCode(route.value.key);
  });
  effect(() => {
    const member = myId.value !== "" && !amGuest.value;
    let current = true;
    membersCode.value = "";
    function learn({ name, notice, registration, guests, registrationCode }: GetServerResponse) {
      if (!current) return;
      server.value = { name, notice, registration, guests };
      membersCode.value = registrationCode;
      save(serverKey, server.value);
    }
    function again(error: unknown) {
      // The forms must be there even if this call fails, as it does on a replica of the first release.
      server.value ??= { name: "", notice: "", registration: Registration.OPEN, guests: false };
      return current && isTransient(error);
    }
    untracked(() => retry(() => ask(member), again)).then(learn, () => {});
    return () => {
      current = false;
    };
  });
}
