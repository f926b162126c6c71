import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { admin, Process } from "./process";

/** Processes, and the data that they keep through a restart. */
export interface Deployment {
  launch(): Process[];
  deleteData(): void;
}

/** Every role in one process, on its embedded stores. */
export class Embedded implements Deployment {
  #directory = mkdtempSync(join(tmpdir(), "corazones"));
  #flags: string[];

  constructor(flags: string[]) {
    this.#flags = flags;
  }

  launch(): Process[] {
    return [new Process([`--data-dir=${this.#directory}`, ...this.#flags])];
  }

  admin(args: string[]): string {
    return admin(...args, `--data-dir=${this.#directory}`);
  }

  deleteData(): void {
    rmSync(this.#directory, { recursive: true });
  }
}

/** A deployment behind a relay that keeps one port through restarts and can be cut. */
export class Server {
  /** Browsers take localhost for as secure as https. */
  host: "corazones.test" | "localhost" = "corazones.test";
  /** What the relay does with a new WebSocket, as some proxies would. */
  webSockets: "pass" | "refuse" | "ignore" = "pass";
  #deployment: Deployment;
  #processes: Process[] = [];
  #sockets = new Set<Socket>();
  #relay = createServer({ noDelay: true }, (browser) => {
    const port = this.gateways[0]?.port;
    if (!port) return browser.destroy();
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    browser.once("data", (first) => {
      if (this.webSockets === "pass" || !first.includes("Upgrade: websocket")) return;
      server.unpipe(browser);
      if (this.webSockets === "refuse") browser.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    for (const [from, to] of [
      [browser, server],
      [server, browser],
    ] as const) {
      this.#sockets.add(from);
      from.pipe(to);
      from.on("error", () => to.destroy()).on("close", () => this.#sockets.delete(from) && to.end());
    }
    return undefined;
  });

  constructor(deployment: Deployment) {
    this.#deployment = deployment;
  }

  get url(): string {
    return `http://${this.host}:${(this.#relay.address() as AddressInfo).port}/`;
  }

  /** The gateways that are up. New connections go to the first. */
  get gateways(): Process[] {
    return this.#processes.filter(({ port }) => port);
  }

  /** Runs an operator's command. */
  admin(...args: string[]): string {
    if (!(this.#deployment instanceof Embedded)) throw new Error("Commands reach only the one process.");
    return this.#deployment.admin(args);
  }

  async start(): Promise<void> {
    if (!this.#relay.listening) await once(this.#relay.listen(0, "127.0.0.1"), "listening");
    this.#processes = this.#deployment.launch();
    await Promise.all(this.#processes.map(({ ready }) => ready));
  }

  async stop(): Promise<void> {
    await Promise.all(this.#processes.map((each) => each.stop()));
    this.cutConnections();
  }

  cutConnections(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The open connections carry nothing more, and neither end is told, as when a phone changes networks. */
  loseConnections(): void {
    for (const socket of this.#sockets) socket.unpipe();
  }

  async close(): Promise<void> {
    await this.stop();
    this.#relay.close();
    this.#deployment.deleteData();
  }
}
