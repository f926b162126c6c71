// A bot that finds a game, passes its highest cards and plays its lowest.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { AccountService, type Session } from "./gen/corazones/account/v1/account_pb.js";
import { Seat } from "./gen/corazones/game/v1/game_pb.js";
import { LobbyService, type Table } from "./gen/corazones/lobby/v1/lobby_pb.js";
import { Action, type GameEnded, type Prompt, TableService } from "./gen/corazones/table/v1/table_pb.js";

const [address, username, password] = process.argv.slice(2);
if (!address || !username || !password) {
  console.error("usage: bot.js ADDRESS NAME PASSWORD");
  process.exit(2);
}

let session: Session | undefined;
const authorize: Interceptor = (next) => (request) => {
  if (session) request.header.set("authorization", `Bearer ${session.accessToken}`);
  return next(request);
};
// For a server on another machine, use https.
const transport = createGrpcTransport({ baseUrl: `http://${address}`, interceptors: [authorize] });
const accounts = createClient(AccountService, transport);
const lobby = createClient(LobbyService, transport);
const tables = createClient(TableService, transport);

// The server says Unavailable. Connect gives the other codes to a connection that is closing or broken.
const interruptions = [Code.Unavailable, Code.Aborted, Code.Canceled, Code.Internal];

/** Handles one kind of refusal, and passes any other on. */
function on<T>(code: Code, handle: () => T): (error: unknown) => T {
  return (error) => {
    if (ConnectError.from(error).code !== code) throw error;
    return handle();
  };
}

/** Goes back to the bot's table if it has one, and otherwise finds one. A search opened again keeps its wait. */
async function sit(): Promise<Table> {
  for (;;) {
    const own = await lobby.getTable({}).catch(on(Code.NotFound, () => undefined));
    if (own?.table) return own.table;
    try {
      for await (const { content } of lobby.quickMatch({ fillWithBots: true })) {
        if (content.case === "table") return content.value;
      }
    } catch (error) {
      if (!interruptions.includes(ConnectError.from(error).code)) throw error;
      await sleep(1000);
    }
  }
}

/** Answers prompts to the game's end. A resumed stream repeats the open prompt. */
async function play(tableId: string): Promise<GameEnded> {
  for (let cursor = ""; ; ) {
    const watching = new AbortController();
    try {
      for await (const message of tables.watchTable({ tableId, cursor }, { signal: watching.signal })) {
        const { content, prompt } = message;
        cursor = message.cursor;
        const last = content.case === "update" ? content.value.events.at(-1)?.kind : undefined;
        if (last?.case === "gameEnded") return last.value;
        if (content.case === "snapshot" && content.value.result) return content.value.result;
        // This refusal means that the clock moved first.
        if (prompt) await answer(tableId, prompt).catch(on(Code.FailedPrecondition, () => undefined));
      }
    } catch (error) {
      const { code } = ConnectError.from(error);
      if (code === Code.Unauthenticated)
        ({ session } = await accounts.refresh({ refreshToken: session?.refreshToken }));
      else if (interruptions.includes(code)) await sleep(1000);
      else throw error;
    } finally {
      watching.abort();
    }
  }
}

async function answer(tableId: string, { action, turn, choices }: Prompt): Promise<void> {
  const cards = choices.toSorted((a, b) => a.rank - b.rank);
  if (action === Action.READY) await tables.ready({ tableId, cut: randomBytes(32) });
  if (action === Action.PASS) await tables.passCards({ tableId, turn, cards: cards.slice(-3) });
  if (action === Action.PLAY) await tables.playCard({ tableId, turn, card: cards[0] });
}

try {
  const login = { username, password };
  ({ session } = await accounts.register(login).catch(on(Code.AlreadyExists, () => accounts.login(login))));
  const table = await sit();
  for (const { place, seat, total } of (await play(table.id)).standings) {
    console.log(`${place}. SEAT_${Seat[seat]}: ${total}`);
  }
} catch (error) {
  console.error(ConnectError.from(error).rawMessage);
  process.exitCode = 1;
}
