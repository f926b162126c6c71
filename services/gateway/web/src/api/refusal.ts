import { fromBinary } from "@bufbuild/protobuf";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { DurationSchema } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";

/** The server's reason for an error, or "" if the server never gave one. */
export function reasonOf(error: unknown): string {
  return new TextDecoder().decode(firstField(error, "google.rpc.ErrorInfo"));
}

/** How many seconds the server asked us to wait. */
export function retryAfter(error: unknown): number | undefined {
  const delay = firstField(error, "google.rpc.RetryInfo");
  return delay && Number(fromBinary(DurationSchema, delay).seconds) + 1;
}

/** The network or a replica failed, and the same call may yet succeed. A full server is not helped by retries. */
export function isTransient(error: unknown): boolean {
  const reason = reasonOf(error);
  return reason === "" || (ConnectError.from(error).code === Code.Unavailable && reason !== "OVERLOADED");
}

// Of both details we want only field 1, which spares the bundle their descriptors.
function firstField(error: unknown, type: string): Uint8Array | undefined {
  for (const detail of ConnectError.from(error).details) {
    if (!("type" in detail) || detail.type !== type) continue;
    const reader = new BinaryReader(detail.value);
    while (reader.pos < reader.len) {
      const [field, wireType] = reader.tag();
      if (field === 1) return reader.bytes();
      reader.skip(wireType);
    }
  }
  return undefined;
}
