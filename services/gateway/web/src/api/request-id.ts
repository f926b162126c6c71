import { bytesToHex } from "@noble/hashes/utils";

/** Lets the server recognise a repeat of a call. Pages served over plain http have no crypto.randomUUID. */
export const newRequestId = (): string => bytesToHex(crypto.getRandomValues(new Uint8Array(16)));
