// Chat that the server has yet to take. It is sent in order, through any outage, and survives a reload of its tab.
import { bytesToHex } from "@noble/hashes/utils";
import { batch, effect, signal, untracked } from "@preact/signals";
import { lobby } from "../api/clients";
import { isTransient, reasonOf, retryAfter } from "../api/refusal";
import { backOff, pause } from "../api/retry";
import { myId } from "../api/session";
import { explain } from "../i18n";
import { report } from "../ui/notices";
import { addMessages } from "./messages";

const key = "corazones.outbox.v1";
const maxUnsent = 50;

export interface Unsent {
  requestId: string;
  senderId: string;
  place: { roomId?: string; tableId?: string; code?: string };
  text: string;
  /** Why the server would not take it. It then stays until the player sends it again or discards it. */
  refusal?: string;
}

export const outbox = signal<Unsent[]>(restore());

// Session storage is the tab's own, so no two tabs send one message. Where it is switched off, a reload loses them.
function restore(): Unsent[] {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "[]");
  } catch {
    return [];
  }
}

function store(unsent: Unsent[]): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(unsent));
  } catch {}
}

/** Queues a message, unless too many are waiting. A refused one makes room, since its table may be long gone. */
export function post(place: Unsent["place"], text: string): boolean {
  if (outbox.value.length >= maxUnsent) {
    const refused = outbox.value.find(({ refusal }) => refusal);
    if (!refused) return false;
    discard(refused);
  }
  const requestId = bytesToHex(crypto.getRandomValues(new Uint8Array(12)));
  outbox.value = [...outbox.value, { requestId, senderId: myId.value, place, text }];
  return true;
}

export function discard({ requestId }: Unsent): void {
  outbox.value = outbox.value.filter((unsent) => unsent.requestId !== requestId);
}

export function postAgain(refused: Unsent): void {
  outbox.value = [...outbox.value.filter((unsent) => unsent !== refused), { ...refused, refusal: undefined }];
}

export function followOutbox(): void {
  const sending = signal(false);
  effect(() => {
    const userId = myId.value;
    outbox.value = outbox.peek().filter(({ senderId }) => senderId === userId);
  });
  effect(() => store(outbox.value));
  effect(() => {
    const next = outbox.value.find(({ refusal }) => !refusal);
    if (!next || sending.value) return;
    sending.value = true;
    void untracked(() => deliver(next)).finally(() => {
      sending.value = false;
    });
  });
}

async function deliver(unsent: Unsent): Promise<void> {
  const { place, text, requestId } = unsent;
  for (let failures = 0; outbox.value.includes(unsent); failures++) {
    try {
      const { message } = await lobby.sendChat({ ...place, text, requestId });
      batch(() => {
        if (message && outbox.value.includes(unsent)) addMessages([message]);
        discard(unsent);
      });
    } catch (error) {
      if (reasonOf(error) === "RATE_LIMITED") await pause((retryAfter(error) ?? 1) * 1000);
      else if (isTransient(error)) await backOff(failures);
      else {
        outbox.value = outbox.value.map((each) => (each === unsent ? { ...each, refusal: explain(error) } : each));
        // Its chat may be out of sight by now.
        report(error);
      }
    }
  }
}
