import { execFileSync } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { Process } from "./process";
import type { Deployment } from "./server";

const { CORAZONES_TEST_REDIS: redis = "", CORAZONES_TEST_DATABASE: database = "" } = process.env;

const services = ["account", "lobby", "table", "rating", "club"];

/** Two processes for every role, with a key prefix of their own in a real Redis and a schema in a real PostgreSQL. */
export class Replicas implements Deployment {
  #name = `test_${randomBytes(8).toString("hex")}`;
  // The roles must know each other's ports beforehand. On a loopback address of their own, nobody else takes them.
  #host = `127.${randomInt(1, 255)}.${randomInt(256)}.${randomInt(1, 255)}`;

  launch(): Process[] {
    sql(`CREATE SCHEMA IF NOT EXISTS ${this.#name}`);
    const schema = new URL(database);
    schema.searchParams.set("search_path", this.#name);
    const shared = [
      `--redis=${redis}`,
      `--redis-prefix=${this.#name}:`,
      `--database=${schema}`,
      "--database-connections=4",
      `--cluster-secret=${randomBytes(32).toString("hex")}`,
      ...services.map((role) => `--${role}-addr=${this.#addresses(role).join(",")}`),
    ];
    const roles = services.flatMap((role) => this.#addresses(role).map((at) => [role, `--cluster-listen=${at}`]));
    return [...roles, ["gateway"], ["gateway"]].map((role) => new Process([...role, ...shared]));
  }

  deleteData(): void {
    sql(`DROP SCHEMA IF EXISTS ${this.#name} CASCADE`);
    const script = "for _, key in ipairs(redis.call('KEYS', ARGV[1])) do redis.call('DEL', key) end";
    run("redis-cli", "-e", "-u", redis, "EVAL", script, "0", `${this.#name}:*`);
  }

  #addresses(role: string): string[] {
    return [21000, 21100].map((first) => `${this.#host}:${first + services.indexOf(role)}`);
  }
}

const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: "pipe" });
const sql = (statement: string) => run("psql", "--no-psqlrc", "--command", statement, database);
