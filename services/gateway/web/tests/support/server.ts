import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const binary = fileURLToPath(new URL("../../../../../bin/corazones", import.meta.url));

/** bin/corazones on its embedded stores, behind a relay that keeps one port through restarts and can be cut. */
export class Server {
  #directory = mkdtempSync(join(tmpdir(), "corazones"));
  #process?: ChildProcess;
  #port?: number;
  #sockets = new Set<Socket>();
  #relay = createServer({ noDelay: true }, (browser) => {
    if (!this.#port) return browser.destroy();
    const server = connect({ port: this.#port, host: "127.0.0.1", noDelay: true });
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

  get url(): string {
    return `http://corazones.test:${(this.#relay.address() as AddressInfo).port}/`;
  }

  async start(): Promise<void> {
    if (!this.#relay.listening) await once(this.#relay.listen(0, "127.0.0.1"), "listening");
    const ports = ["grpc", "http", "admin"].map((name) => `--${name}-listen=127.0.0.1:0`);
    const flags = [
      "--rate-limit=false",
      "--weak-password-hashes",
      "--drain-time=100ms",
      "--match-bot-wait=1s",
      "--slow-move=0",
    ];
    // An empty environment, so that no CORAZONES_ variable points the test at real stores.
    const child = spawn(binary, ["serve", `--data-dir=${this.#directory}`, ...ports, ...flags], { env: {} });
    this.#process = child;
    this.#port = await new Promise((resolve, reject) => {
      child.on("error", reject).on("exit", (code) => reject(new Error(`corazones exited with ${code}`)));
      createInterface(child.stderr).on("line", (line) => {
        if (line.includes('"msg":"ready"')) resolve(Number(JSON.parse(line).http.split(":").at(-1)));
        else if (!/"level":"(INFO|WARN)"/.test(line)) console.error(line);
      });
    });
  }

  async stop(): Promise<void> {
    this.#port = undefined;
    if (this.#process?.kill()) await once(this.#process, "exit");
    this.cutConnections();
  }

  cutConnections(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  async close(): Promise<void> {
    await this.stop();
    this.#relay.close();
    rmSync(this.#directory, { recursive: true });
  }
}
