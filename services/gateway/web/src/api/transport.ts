// Calls go to the page's own origin: on one WebSocket while it has a stream, and otherwise as gRPC-Web.
import { type DescMessage, fromBinary, toBinary } from "@bufbuild/protobuf";
import type { Interceptor, Transport } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { pause } from "./retry";
import { Socket } from "./socket";

const baseUrl = new URL(".", location.href).href;

/** How long a stream waits for a socket to open. */
const patience = 2000;
/** How long streams do not ask for a socket, once gRPC-Web has got through where one did not. */
const blockedTime = 5 * 60_000;

let socket: Socket | undefined;
let opened: Promise<void> | undefined;
let blockedUntil = 0;

/** Gives up the socket unless it shows that it is alive. Its streams then open again on a new one. */
export const probeSocket = (): void => socket?.probe();

addEventListener("offline", () => socket?.close());
// A phone may have changed networks while the page was frozen.
document.addEventListener("visibilitychange", probeSocket);

/** Returns whether the stream has waited for one. */
async function askForSocket(): Promise<boolean> {
  if (Date.now() < blockedUntil) return false;
  if (socket?.state !== "opening" && socket?.state !== "open") {
    socket = new Socket(`${baseUrl.replace("http", "ws")}socket`);
    opened = Promise.race([socket.opening, pause(patience)]);
  }
  await opened;
  return true;
}

async function* decode(schema: DescMessage, messages: AsyncIterable<Uint8Array>) {
  for await (const message of messages) yield fromBinary(schema, message);
}

const preferSocket: Interceptor = (overHttp) => async (request) => {
  const waited = request.stream && (await askForSocket());
  const open = socket;
  if (open?.state !== "open") {
    const response = await overHttp(request);
    if (waited) blockedUntil = Date.now() + blockedTime;
    return response;
  }
  const { service, method, header, signal } = request;
  const message = request.stream ? (await request.message[Symbol.asyncIterator]().next()).value : request.message;
  const start = {
    method: `/${service.typeName}/${method.name}`,
    authorization: header.get("authorization") ?? "",
    request: toBinary(method.input, message),
  };
  const responses = decode(method.output, open.call(start, request.stream, signal));
  const common = { service, header: new Headers(), trailer: new Headers() };
  if (request.stream) return { ...common, stream: true, method: request.method, message: responses };
  for await (const response of responses)
    return { ...common, stream: false, method: request.method, message: response };
  throw new Error("A unary call yields one response.");
};

/** Unlike Connect, gRPC-Web refuses with HTTP 200, which keeps the console quiet. */
export const transport = (...interceptors: Interceptor[]): Transport =>
  createGrpcWebTransport({ baseUrl, defaultTimeoutMs: 15_000, interceptors: [...interceptors, preferSocket] });
