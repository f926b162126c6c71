import { fromBinary } from "@bufbuild/protobuf";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { DurationSchema } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";

/** The server's reason for an error, or "" if the server never gave one. */
export function reasonOf(error: unknown): string {
  return new TextDecoder().decode(fields(detailOf(error, "google.rpc.ErrorInfo"), 1)[0]);
}

/** One entry of the metadata that came with an error's reason. */
export function metadataOf(error: unknown, key: string): string | undefined {
  const text = (entry: Uint8Array, number: number) => new TextDecoder().decode(fields(entry, number)[0]);
  const entry = fields(detailOf(error, "google.rpc.ErrorInfo"), 3).find((each) => text(each, 1) === key);
  return entry && text(entry, 2);
}

/** How many seconds the server asked us to wait. */
export function retryAfter(error: unknown): number | undefined {
  const [delay] = fields(detailOf(error, "google.rpc.RetryInfo"), 1);
  return delay && Number(fromBinary(DurationSchema, delay).seconds) + 1;
}

/** The network or a replica failed, and the same call may yet succeed. A full server is not helped by retries. */
export function isTransient(error: unknown): boolean {
  const reason = reasonOf(error);
  return reason === "" || (ConnectError.from(error).code === Code.Unavailable && reason !== "OVERLOADED");
}

function detailOf(error: unknown, type: string): Uint8Array {
  for (const detail of ConnectError.from(error).details) {
    if ("type" in detail && detail.type === type) return detail.value;
  }
  return new Uint8Array();
}

// Reading the few fields that we want by number spares the bundle the details' descriptors.
function fields(message: Uint8Array, number: number): Uint8Array[] {
  const found: Uint8Array[] = [];
  const reader = new BinaryReader(message);
  while (reader.pos < reader.len) {
    const [field, wireType] = reader.tag();
    if (field === number) found.push(reader.bytes());
    else reader.skip(wireType);
  }
  return found;
}
