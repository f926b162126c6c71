// A phone's network, as a relay. Chromium's own throttling does not slow a WebSocket's frames.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

const roundTrip = 150;
const packetSize = 1460;

/** One direction of the link, which all connections share. */
class Way {
  #bitsPerMs: number;
  #freeAt = 0;

  constructor(bitsPerSecond: number) {
    this.#bitsPerMs = bitsPerSecond / 1000;
  }

  /** Passes on what one end sends, but nothing before `notBefore`. */
  carry(from: Socket, to: Socket, notBefore = 0): void {
    let last = Promise.resolve();
    const deliver = (size: number, act: () => void) => {
      this.#freeAt = Math.max(this.#freeAt, performance.now()) + (size * 8) / this.#bitsPerMs;
      const due = Math.max(this.#freeAt, notBefore) + roundTrip / 2;
      const arrived = new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      last = Promise.all([last, arrived]).then(act);
    };
    from.on("data", (data: Buffer) => {
      for (let at = 0; at < data.length; at += packetSize) {
        const packet = data.subarray(at, at + packetSize);
        deliver(packet.length, () => to.write(packet));
      }
    });
    from.on("error", () => {}).on("close", () => deliver(0, () => to.destroy()));
  }
}

/** Listens on a port of its own for the one behind it: 1.6 Mbit/s down, 0.75 up, and a round trip to connect. */
export async function slowLink(behind: number): Promise<{ port: number; close(): void }> {
  const [down, up] = [new Way(1_600_000), new Way(750_000)];
  const relay = createServer({ noDelay: true }, (browser) => {
    const server = connect({ port: behind, host: "127.0.0.1", noDelay: true });
    up.carry(browser, server, performance.now() + roundTrip);
    down.carry(server, browser);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return { port: (relay.address() as AddressInfo).port, close: () => relay.close() };
}
