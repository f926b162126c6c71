import { create, type DescMessage, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import type { Page } from "@playwright/test";
import {
  type ClockSchema,
  type EventSchema,
  type PlayCardRequest,
  PlayCardRequestSchema,
  type WatchTableRequest,
  WatchTableRequestSchema,
  WatchTableResponseSchema,
} from "../../src/gen/corazones/table/v1/table_pb";
import { needsRequests } from "./no-socket";

export type Init<Schema extends DescMessage> = Exclude<MessageInitShape<Schema>, { $typeName: string }>;
export type Message = Init<typeof WatchTableResponseSchema>;
export type Kind = NonNullable<MessageInitShape<typeof EventSchema>["kind"]>;

/** Some events, and the clock after them. */
export const updateTo = (clock: Init<typeof ClockSchema>, ...kinds: Kind[]): Message => ({
  content: { case: "update", value: { clock, events: kinds.map((kind) => ({ kind })) } },
});

export const update = (...kinds: Kind[]): Message => updateTo({}, ...kinds);

interface Stage {
  requests: number[][];
  /** Frames that no stream has read. They wait, because the client may be between two streams. */
  unread: number[][];
  wake?(): void;
}

const headers = { "content-type": "application/grpc-web+proto" };
const frame = (flags: number, body: Uint8Array) => [flags, 0, 0, body.length >> 8, body.length & 0xff, ...body];
const trailer = (text: string) => frame(0x80, Buffer.from(text));

/** A message with one field of bytes, or a string. */
const field = (number: number, value: Uint8Array | string) =>
  new BinaryWriter().tag(number, WireType.LengthDelimited).bytes(Buffer.from(value)).finish();

/** A trailer with a google.rpc.Status that has this reason, and any more details. */
function refusal(code: number, reason: string, ...details: Uint8Array[]): number[] {
  const info = Buffer.concat([field(1, "type.googleapis.com/google.rpc.ErrorInfo"), field(2, field(1, reason))]);
  const status = Buffer.from([0x08, code, ...[info, ...details].flatMap((each) => [...field(3, each)])]).toString(
    "base64",
  );
  return trailer(`grpc-status: ${code}\r\ngrpc-status-details-bin: ${status}`);
}

/** Refuses every call of a method from now on. */
export async function refuseCalls(page: Page, method: string, code: number, reason: string) {
  needsRequests();
  await page.route(`**/${method}`, (route) => route.fulfill({ headers, body: Buffer.from(refusal(code, reason)) }));
}

/** Refuses a method with a RetryInfo, until the function that it returns is called. */
export async function refuseForNow(page: Page, method: string, code: number, reason: string) {
  needsRequests();
  const retryInfo = Buffer.concat([field(1, "type.googleapis.com/google.rpc.RetryInfo"), field(2, field(1, ""))]);
  const body = Buffer.from(refusal(code, reason, retryInfo));
  let refusing = true;
  await page.route(`**/${method}`, (route) => (refusing ? route.fulfill({ headers, body }) : route.fallback()));
  return () => {
    refusing = false;
  };
}

/**
 * Puts the test in the place of the table service, for what no real game can be relied on to bring: a moon,
 * an absence, a stream that falls silent, a move that is lost.
 */
export async function scriptTable(page: Page) {
  needsRequests();
  const plays: PlayCardRequest[] = [];
  await page.route("**/PlayCard", (route) => {
    plays.push(fromBinary(PlayCardRequestSchema, route.request().postDataBuffer()?.subarray(5) ?? new Uint8Array()));
    return route.fulfill({ headers, body: Buffer.from([...frame(0, new Uint8Array()), ...trailer("grpc-status: 0")]) });
  });

  await page.evaluate((headers) => {
    const stage: Stage = Object.assign(window, { requests: [], unread: [] });
    const realFetch = fetch;
    window.fetch = async (url, init) => {
      if (!String(url).endsWith("/WatchTable")) return realFetch(url, init);
      stage.requests.push([...((init?.body ?? []) as Uint8Array)]);
      const body = new ReadableStream<Uint8Array>({
        start(controller) {
          stage.wake = () => {
            for (const bytes of stage.unread.splice(0)) {
              controller.enqueue(Uint8Array.from(bytes));
              if (bytes[0]) controller.close();
            }
          };
          stage.wake();
          init?.signal?.addEventListener("abort", () => {
            stage.wake = undefined;
            controller.error(init.signal?.reason);
          });
        },
      });
      return new Response(body, { headers });
    };
    location.hash = "#/table/scripted";
  }, headers);

  const write = (bytes: number[]) =>
    page.evaluate((next) => {
      const stage = window as unknown as Stage;
      stage.unread.push(next);
      stage.wake?.();
    }, bytes);

  await page.waitForFunction(() => (window as unknown as Stage).requests.length > 0);
  return {
    plays,

    async requests(): Promise<WatchTableRequest[]> {
      const frames = await page.evaluate(() => (window as unknown as Stage).requests);
      return frames.map((bytes) => fromBinary(WatchTableRequestSchema, Uint8Array.from(bytes.slice(5))));
    },

    send: (message: Message) =>
      write(frame(0, toBinary(WatchTableResponseSchema, create(WatchTableResponseSchema, message)))),

    /** Ends the stream. */
    refuse: (code: number, reason: string) => write(refusal(code, reason)),
  };
}
