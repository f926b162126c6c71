import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const binary = fileURLToPath(new URL("../../../../../bin/corazones", import.meta.url));

const flags = [
  ...["grpc", "http", "admin"].map((name) => `--${name}-listen=127.0.0.1:0`),
  "--rate-limit=false",
  "--weak-password-hashes",
  "--drain-time=100ms",
  "--match-bot-wait=1s",
  "--slow-move=0",
];

/** Runs `corazones admin`, and throws if that fails. */
export const admin = (...args: string[]): string =>
  execFileSync(binary, ["admin", ...args], { env: {}, encoding: "utf8" });

/** Runs `corazones verify` on a file's text, and throws unless it accepts that. */
export const verify = (input: string): string =>
  execFileSync(binary, ["verify", "-"], { env: {}, encoding: "utf8", input });

/** One `corazones serve`, which starts at once. */
export class Process {
  #child: ChildProcess;
  #addresses?: { http?: string; admin: string };
  readonly ready: Promise<void>;

  constructor(args: string[]) {
    // An empty environment, so that no CORAZONES_ variable points the test at stores that are in use.
    const child = spawn(binary, ["serve", ...args, ...flags], { env: {} });
    this.#child = child;
    this.ready = new Promise((resolve, reject) => {
      child.on("error", reject).on("exit", (code) => reject(new Error(`corazones exited with ${code}`)));
      createInterface(child.stderr).on("line", (line) => {
        if (line.includes('"msg":"ready"')) {
          this.#addresses = JSON.parse(line);
          resolve();
        } else if (!/"level":"(INFO|WARN)"/.test(line)) console.error(line);
      });
    });
  }

  /** The HTTP port of a gateway that is ready and has not been told to stop. */
  get port(): number | undefined {
    const address = this.#child.killed ? undefined : this.#addresses?.http;
    return address ? Number(address.split(":").at(-1)) : undefined;
  }

  /** How many clients have a stream open to this gateway, by its own count. */
  async streams(method: string): Promise<number> {
    const metrics = await (await fetch(`http://${this.#addresses?.admin}/metrics`)).text();
    return Number(metrics.match(`\ncorazones_rpc_streams{method=".*${method}",port="public"} (\\d+)`)?.[1] ?? 0);
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.#child.kill(signal)) await once(this.#child, "exit");
  }
}
