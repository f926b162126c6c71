import {
  create,
  type DescMethodServerStreaming,
  type DescMethodUnary,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import type { Page } from "@playwright/test";
import { needsRequests } from "./no-socket";

function frame(flags: number, body: Uint8Array): Buffer {
  const header = Buffer.from([flags, 0, 0, 0, 0]);
  header.writeUInt32BE(body.length, 1);
  return Buffer.concat([header, body]);
}

/** Puts the test in the place of the server for one call, for records that would take hours to play. */
export async function answer<Method extends DescMethodUnary>(
  page: Page,
  method: Method,
  respond: (request: MessageShape<Method["input"]>) => MessageInitShape<Method["output"]>,
): Promise<void> {
  needsRequests();
  await page.route(`**/${method.name}`, (route) => {
    const body = route.request().postDataBuffer()?.subarray(5) ?? new Uint8Array();
    const response = create(method.output, respond(fromBinary<Method["input"]>(method.input, body)));
    return route.fulfill({
      headers: { "content-type": "application/grpc-web+proto" },
      body: Buffer.concat([frame(0, toBinary(method.output, response)), frame(0x80, Buffer.from("grpc-status: 0"))]),
    });
  });
}

/** The server gets the next so many of these calls and answers them, but the page sees a broken connection. */
export async function loseReplies(page: Page, method: string, times: number): Promise<void> {
  needsRequests();
  await page.evaluate(
    (lose) => {
      const realFetch = fetch;
      window.fetch = async (url, init) => {
        const response = await realFetch(url, init);
        if (!String(url).endsWith(`/${lose.method}`) || lose.times-- <= 0) return response;
        await response.arrayBuffer();
        throw new TypeError("Failed to fetch");
      };
    },
    { method, times },
  );
}

/** Keeps these calls from the server, as a slow network would, until the function that it returns is called. */
export async function holdCalls(page: Page, method: string): Promise<() => void> {
  needsRequests();
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(`**/${method}`, (route) => released.then(() => route.continue()));
  return release;
}

/** Puts the test in the place of the server for a stream. Unless it is `whole`, the stream breaks after its messages. */
export async function answerStream<Method extends DescMethodServerStreaming>(
  page: Page,
  method: Method,
  respond: (request: MessageShape<Method["input"]>) => {
    messages: MessageInitShape<Method["output"]>[];
    whole: boolean;
  },
): Promise<void> {
  needsRequests();
  await page.route(`**/${method.name}`, (route) => {
    const body = route.request().postDataBuffer()?.subarray(5) ?? new Uint8Array();
    const { messages, whole } = respond(fromBinary<Method["input"]>(method.input, body));
    const frames = messages.map((message) => frame(0, toBinary(method.output, create(method.output, message))));
    if (whole) frames.push(frame(0x80, Buffer.from("grpc-status: 0")));
    return route.fulfill({ headers: { "content-type": "application/grpc-web+proto" }, body: Buffer.concat(frames) });
  });
}
