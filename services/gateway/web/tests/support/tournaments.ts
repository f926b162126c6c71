import { createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { expect, type Page } from "@playwright/test";
import { AccountService } from "../../src/gen/corazones/account/v1/account_pb";
import { LobbyService } from "../../src/gen/corazones/lobby/v1/lobby_pb";
import { RatingService } from "../../src/gen/corazones/rating/v1/rating_pb";
import { TournamentService } from "../../src/gen/corazones/tournament/v1/tournament_pb";
import { password } from "./fixtures";
import { byMouse, type Move, moveOnce } from "./play";
import type { Server } from "./server";

/** Somebody who uses the API and no browser. They register, unless they have already. */
export async function caller(server: Server, username: string, way: "register" | "login" = "register") {
  const baseUrl = `http://127.0.0.1:${server.gateways[0]?.port}`;
  const { session } = await createClient(AccountService, createGrpcWebTransport({ baseUrl }))[way]({
    username,
    password,
  });
  const transport = createGrpcWebTransport({
    baseUrl,
    interceptors: [
      (next) => (request) => {
        request.header.set("authorization", `Bearer ${session?.accessToken}`);
        return next(request);
      },
    ],
  });
  return {
    tournaments: createClient(TournamentService, transport),
    lobby: createClient(LobbyService, transport),
    ratings: createClient(RatingService, transport),
  };
}

export const situation = (page: Page) => page.locator(".situation");
export const banner = (page: Page) => page.locator(".round-banner");
export const standings = (page: Page) => page.getByRole("region", { name: "Standings" }).locator("tbody tr");

/** Two tables that chose alike would play the same deal alike, so one takes its last legal cards. */
export const fromTheRight: Move = (page, turn) => byMouse(page, { ...turn, cards: [...turn.cards].reverse() });

/** Waits to be taken to a round's table, and makes the pass and the 13 plays of its one hand. */
export async function playRound(page: Page, round: number, by?: Move): Promise<void> {
  await expect(banner(page)).toContainText(`Round ${round} of`);
  for (let move = 0; move < 14; move++) await moveOnce(page, by);
}
