// One WebSocket, which carries any number of calls and streams.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { ClientFrameSchema, type End, type ServerFrame, ServerFrameSchema } from "../gen/corazones/socket/v1/socket_pb";

/** A socket with no call has no heartbeats, and so might be dead. It is kept only while one stream gives way to another. */
const idleTime = 5000;
const openingTime = 10_000;
const probeTime = 2000;

/** The frames of one call that it has not read yet. */
interface Inbox {
  frames: ServerFrame[];
  wake?(): void;
}

export class Socket {
  /** Settles once the server's first frame has come, or the socket has failed. */
  readonly opening: Promise<void>;
  /** It takes new calls only while it is open. One that is closing finishes those that it has. */
  state: "opening" | "open" | "closing" | "closed" = "opening";
  #ws?: WebSocket;
  #calls = new Map<number, Inbox>();
  #lastId = 0;
  #framesHeard = 0;
  #idle?: ReturnType<typeof setTimeout>;
  #settle = () => {};

  constructor(url: string) {
    this.opening = new Promise((resolve) => {
      this.#settle = resolve;
    });
    this.#idle = setTimeout(() => this.close(), openingTime);
    try {
      this.#ws = new WebSocket(url);
      this.#ws.binaryType = "arraybuffer";
      this.#ws.onmessage = ({ data }) => this.#receive(fromBinary(ServerFrameSchema, new Uint8Array(data)));
      this.#ws.onclose = () => this.close();
    } catch {
      this.close(); // the browser's policy forbids it
    }
  }

  /** Fails its calls at once: on a dead network the browser would wait long for the server's goodbye. */
  close(): void {
    if (this.state === "closed") return;
    this.state = "closed";
    this.#ws?.close();
    this.#settle();
    for (const inbox of this.#calls.values()) inbox.wake?.();
  }

  /** Closes it unless a frame comes soon. The gateway answers a health check itself, whatever role may be stuck. */
  probe(): void {
    if (this.state === "opening") return;
    const heard = this.#framesHeard;
    this.#send({ callId: ++this.#lastId, method: "/grpc.health.v1.Health/Check" });
    setTimeout(() => this.#framesHeard === heard && this.close(), probeTime);
  }

  /** Yields a stream's messages, or a unary call's one response. */
  async *call(
    start: { method: string; authorization: string; request: Uint8Array },
    stream: boolean,
    signal: AbortSignal,
  ): AsyncGenerator<Uint8Array, void> {
    const callId = ++this.#lastId;
    const inbox: Inbox = { frames: [] };
    const wake = () => inbox.wake?.();
    let end: End | undefined;
    signal.throwIfAborted();
    signal.addEventListener("abort", wake);
    this.#calls.set(callId, inbox);
    clearTimeout(this.#idle);
    try {
      this.#send({ callId, ...start });
      while (!end) {
        signal.throwIfAborted();
        const frame = inbox.frames.shift();
        end = frame?.end;
        if (end?.code) throw errorOf(end);
        if (frame) {
          if (!end || !stream) yield frame.response;
        } else if (this.state === "closed") {
          throw new ConnectError("The connection was lost.", Code.Unavailable);
        } else {
          await new Promise<void>((resolve) => {
            inbox.wake = resolve;
          });
        }
      }
    } finally {
      signal.removeEventListener("abort", wake);
      this.#calls.delete(callId);
      if (!end) this.#send({ callId, cancel: true });
      this.#closeOnceIdle();
    }
  }

  #send(frame: Parameters<typeof create<typeof ClientFrameSchema>>[1]): void {
    if (this.#ws && this.state !== "closed")
      this.#ws.send(toBinary(ClientFrameSchema, create(ClientFrameSchema, frame)));
  }

  #receive(frame: ServerFrame): void {
    this.#framesHeard++;
    if (this.state === "opening") {
      this.state = "open";
      this.#settle();
      this.#closeOnceIdle();
    }
    if (frame.closing && this.state === "open") this.state = "closing";
    const inbox = this.#calls.get(frame.callId);
    inbox?.frames.push(frame);
    inbox?.wake?.();
  }

  #closeOnceIdle(): void {
    clearTimeout(this.#idle);
    if (this.#calls.size === 0) this.#idle = setTimeout(() => this.close(), idleTime);
  }
}

function errorOf({ code, message, details }: End): ConnectError {
  const error = new ConnectError(message, code);
  error.details = details.map(({ typeUrl, value }) => ({ type: typeUrl.replace(/.*\//, ""), value }));
  return error;
}
