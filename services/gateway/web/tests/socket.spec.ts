import { fromBinary } from "@bufbuild/protobuf";
import { expect, type Page } from "@playwright/test";
import { WatchLobbyRequestSchema } from "../src/gen/corazones/lobby/v1/lobby_pb";
import { type ClientFrame, ClientFrameSchema } from "../src/gen/corazones/socket/v1/socket_pb";
import { press, test } from "./support/fixtures";
import { setHidden } from "./support/lobby";
import { byMouse, hand, legal, moveOnce, openTrick, play, startUnhurried } from "./support/play";

const nameOf = (path: string) => path.replace(/.*\//, "");

/** Loads the page again, and notes how it makes its calls from then on. */
async function traffic(page: Page) {
  const seen = { sockets: 0, frames: [] as ClientFrame[], requests: [] as string[] };
  page.on("request", (request) => request.method() === "POST" && seen.requests.push(nameOf(request.url())));
  page.on("websocket", (socket) => {
    seen.sockets++;
    socket.on("framesent", ({ payload }) => seen.frames.push(fromBinary(ClientFrameSchema, Buffer.from(payload))));
  });
  await page.reload();
  await expect(page.getByText("No tables here yet.")).toBeVisible();
  return seen;
}

test("a game's calls and streams share one socket, and a table is not sent the room", async ({ player }) => {
  const page = await player("Ana");
  const seen = await traffic(page);
  await startUnhurried(page);
  await expect(legal(page)).toHaveCount(13);
  seen.requests.length = 0;
  await play(page, byMouse, openTrick(page));
  await moveOnce(page);

  await expect
    .poll(() => seen.frames.map(({ method }) => nameOf(method)))
    .toEqual(expect.arrayContaining(["OpenTable", "WatchTable", "Ready", "PassCards", "PlayCard"]));
  expect([seen.sockets, seen.requests]).toEqual([1, []]);
  const watches = seen.frames.filter(({ method }) => method.endsWith("WatchLobby"));
  expect(watches.map(({ request }) => fromBinary(WatchLobbyRequestSchema, request).withoutRoom)).toEqual([false, true]);
});

test.describe(() => {
  test.use({ outages: true });

  for (const fault of ["refuse", "ignore"] as const) {
    test(`where proxies ${fault} a socket, the page tries once and plays by gRPC-Web`, async ({ player, server }) => {
      server.webSockets = fault;
      const page = await player("Ana");
      const seen = await traffic(page);
      await startUnhurried(page);
      await play(page, byMouse, openTrick(page));

      expect(seen.requests).toEqual(expect.arrayContaining(["WatchLobby", "WatchTable", "PassCards"]));
      expect([seen.sockets, seen.frames]).toEqual([1, []]);
    });
  }

  test("a move that is sent on a dead socket arrives on a new one", async ({ player, server }) => {
    const page = await player("Ana");
    const seen = await traffic(page);
    await startUnhurried(page);
    await play(page, byMouse, openTrick(page));
    await legal(page).first().waitFor();
    const cards = await hand(page).count();

    server.loseConnections();
    await moveOnce(page);
    await expect.poll(() => seen.sockets).toBe(2);
    await legal(page).first().waitFor();
    await expect(hand(page)).toHaveCount(cards - 1);
    await expect(page.getByText("Reconnecting…")).toBeHidden();
  });

  test("a tab that comes back into view asks whether its socket is alive", async ({ player, server }) => {
    const page = await player("Ana");
    const seen = await traffic(page);
    server.loseConnections();
    await setHidden(page, false);
    await expect.poll(() => seen.sockets).toBe(2);
    expect(seen.frames.map(({ method }) => nameOf(method))).toContain("Check");
    await press(page, "New table");
    await press(page, "Open the table");
    await expect(page.getByLabel("Invitation link")).toBeVisible();
  });
});
