import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { expect, type Page } from "@playwright/test";
import {
  type ViewSchema,
  WatchLobbyRequestSchema,
  WatchLobbyResponseSchema,
} from "../../src/gen/corazones/lobby/v1/lobby_pb";
import { follow, press } from "./fixtures";
import { needsRequests } from "./no-socket";

export const chatLog = (page: Page) => page.getByRole("log", { name: "Chat" });
export const notice = (page: Page) => page.locator(".notice");
export const chairs = (page: Page) => page.locator(".chairs > li");

/** Opens a table from the lobby, and returns its link. */
export async function host(page: Page, { secret = false } = {}): Promise<string> {
  await press(page, "New table");
  if (secret) await page.getByLabel("Private").check();
  await press(page, "Open the table");
  return page.getByLabel("Invitation link").inputValue();
}

/** Leaves both on the friends page. */
export async function befriend(asker: Page, askerName: string, other: Page, otherName: string): Promise<void> {
  await follow(asker, "Friends");
  await asker.getByLabel("Find a player").fill(otherName);
  await press(asker, `Add friend: ${otherName}`);
  await follow(other, "Friends 1");
  await press(other, `Accept: ${askerName}`);
  await asker.getByLabel("Find a player").clear();
  await expect(asker.getByText("Online", { exact: true }).first()).toBeVisible();
}

export function setHidden(page: Page, hidden: boolean): Promise<void> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

export const userIdOf = (page: Page): Promise<string> =>
  page.evaluate(() => JSON.parse(localStorage.getItem("corazones.session.v1") ?? "").userId);

interface Stage {
  lobbyFrames: number[][];
  lobbyFramesSent: number;
  lobbyRequests: Set<number[]>;
  flushLobby?(): void;
}

/** The tables that a scripted lobby's open streams watch, oldest stream first. */
export async function watchedIds(page: Page): Promise<string[]> {
  const frames = await page.evaluate(() => [...(window as unknown as Stage).lobbyRequests]);
  return frames.map((bytes) => fromBinary(WatchLobbyRequestSchema, Uint8Array.from(bytes.slice(5))).tableId);
}

/**
 * Puts the test in the place of the lobby's stream, for what takes a real lobby minutes or a crowd.
 * It returns the way to send an update to the newest stream. A stream that the client reopens gets the last one again.
 */
export async function scriptLobby(page: Page): Promise<(view: MessageInitShape<typeof ViewSchema>) => Promise<void>> {
  needsRequests();
  await page.evaluate(() => {
    const stage: Stage = Object.assign(window, {
      lobbyFrames: [],
      lobbyFramesSent: 0,
      lobbyRequests: new Set<number[]>(),
    });
    const realFetch = fetch;
    window.fetch = async (url, init) => {
      if (!String(url).endsWith("/WatchLobby")) return realFetch(url, init);
      const request = [...((init?.body ?? []) as Uint8Array)];
      stage.lobbyRequests.add(request);
      init?.signal?.addEventListener("abort", () => stage.lobbyRequests.delete(request));
      const body = new ReadableStream<Uint8Array>({
        start(controller) {
          let sent = Math.max(0, stage.lobbyFramesSent - 1);
          stage.flushLobby = () => {
            for (const bytes of stage.lobbyFrames.slice(sent)) controller.enqueue(Uint8Array.from(bytes));
            sent = stage.lobbyFrames.length;
            stage.lobbyFramesSent = sent;
          };
          stage.flushLobby();
        },
      });
      return new Response(body, { headers: { "content-type": "application/grpc-web+proto" } });
    };
  });
  await setHidden(page, true);
  await setHidden(page, false);
  return (value) => {
    const message = create(WatchLobbyResponseSchema, { content: { case: "update", value } });
    const body = toBinary(WatchLobbyResponseSchema, message);
    return page.evaluate(
      (frame) => {
        const stage = window as unknown as Stage;
        stage.lobbyFrames.push(frame);
        stage.flushLobby?.();
      },
      [0, 0, 0, body.length >> 8, body.length & 0xff, ...body],
    );
  };
}
