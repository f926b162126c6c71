import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import type { Page } from "@playwright/test";
import {
  type WatchTableRequest,
  WatchTableRequestSchema,
  WatchTableResponseSchema,
} from "../../src/gen/corazones/table/v1/table_pb";

export type Message = MessageInitShape<typeof WatchTableResponseSchema>;

interface Stage {
  streams: { request: number[]; controller: ReadableStreamDefaultController<Uint8Array> }[];
}

/**
 * Puts the test in the place of WatchTable, for what no real deal can be relied on to bring: a moon,
 * an absence, a stream that falls silent.
 */
export async function scriptTable(page: Page) {
  await page.evaluate(() => {
    const stage = Object.assign(window, { streams: [] } as Stage);
    const realFetch = fetch;
    window.fetch = async (url, init) => {
      if (!String(url).endsWith("/WatchTable")) return realFetch(url, init);
      const body = new ReadableStream<Uint8Array>({
        start(controller) {
          stage.streams.push({ request: [...((init?.body ?? []) as Uint8Array)], controller });
          init?.signal?.addEventListener("abort", () => controller.error(init.signal?.reason));
        },
      });
      return new Response(body, { headers: { "content-type": "application/grpc-web+proto" } });
    };
    location.hash = "#/table/scripted";
  });

  async function requests(): Promise<WatchTableRequest[]> {
    const frames = await page.evaluate(() => (window as unknown as Stage).streams.map(({ request }) => request));
    return frames.map((frame) => fromBinary(WatchTableRequestSchema, Uint8Array.from(frame.slice(5))));
  }

  async function send(message: Message): Promise<void> {
    const body = toBinary(WatchTableResponseSchema, create(WatchTableResponseSchema, message));
    const frame = [0, 0, 0, body.length >> 8, body.length & 0xff, ...body];
    await page.evaluate(
      (bytes) => (window as unknown as Stage).streams.at(-1)?.controller.enqueue(Uint8Array.from(bytes)),
      frame,
    );
  }

  await page.waitForFunction(() => (window as unknown as Stage).streams.length > 0);
  return { requests, send };
}
