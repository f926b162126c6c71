import { expect } from "@playwright/test";
import { Ladder, RatingService } from "../src/gen/corazones/rating/v1/rating_pb";
import { button, downloaded, enter, follow, password, press, saveRecoveryCode, say, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { chairs, chatLog } from "./support/lobby";
import { withoutSocket } from "./support/no-socket";
import { legal } from "./support/play";
import { recorded } from "./support/records";
import { answer, answerStream } from "./support/unary";

test("a program is labelled wherever it goes, and sits where it is let in", async ({ player, visit }) => {
  withoutSocket();
  const [ana, deep] = [await player("Ana"), await visit()];
  await deep.getByText("For programmers").click();
  await deep.getByLabel("This account is for a program").check();
  await enter(deep, "DeepQueen");
  await saveRecoveryCode(deep);
  await expect(button(deep, "Quick match")).toHaveCount(0);

  await press(ana, "New table");
  await press(ana, "Open the table");
  await expect(deep.getByRole("link", { name: "Watch" })).toBeVisible();
  await press(ana, "Leave the table");
  await press(ana, "New table");
  await ana.getByLabel("Let programs sit here").check();
  await ana.getByRole("radio", { name: "5 min" }).check();
  await press(ana, "Open the table");
  await expect(deep.locator(".table-row")).toContainText(["Programs welcome"]);
  await press(deep, "Sit down");
  await expect(deep.locator(".waiting")).toBeVisible();
  await say(deep, "Beep");

  await expect(chairs(ana).getByRole("link", { name: "DeepQueen program" })).toBeVisible();
  await expect(ana.getByText("because people and programs are playing together")).toBeVisible();
  await expect(chatLog(ana)).toContainText("DeepQueen program Beep");
  await press(ana, "Start with bots");
  for (const page of [ana, deep]) await press(page, "I’m ready");
  await expect(legal(ana)).toHaveCount(13);
  await expect(ana.locator(".plate .program")).toHaveCount(1);
  await inspect(ana, "table-with-program");

  await answer(ana, RatingService.method.listLeaders, ({ ladder }) => ({
    leaders: [{ rank: 1, userId: "id", name: Ladder[ladder], program: ladder > 0, rating: { value: 1600, games: 9 } }],
    requirements: { games: 5, opponents: 6, activeDays: 30 },
  }));
  await follow(ana, "Leaderboard");
  await ana.getByRole("radio", { name: "Programs" }).check();
  await expect(ana.getByRole("link", { name: "PROGRAMS program" })).toBeVisible();
  await ana.getByRole("radio", { name: "Against bots" }).check();
  await expect(ana.getByRole("link", { name: "PROGRAMS_AGAINST_BOTS program" })).toBeVisible();
  await inspect(ana, "programs-ladder");
});

test("the account page makes tokens and recovery codes, and resumes a broken download", async ({ player, server }) => {
  withoutSocket();
  const page = await player("Ana");
  await follow(page, "Profile");
  await follow(page, "Account");
  await page.getByLabel("What the token is for").fill("<my> laptop");
  await press(page, "Make a token");
  const token = await page.getByLabel("Your new token").inputValue();
  const call = () =>
    fetch(`http://127.0.0.1:${server.gateways[0]?.port}/corazones.account.v1.AccountService/GetUser`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: "{}",
    }).then(({ status }) => status);
  await expect(page.getByText("Never used")).toBeVisible();
  await inspect(page, "account-token");
  expect(await call()).toBe(200);
  await page.reload();
  await expect(page.getByText("Last used")).toBeVisible();
  await expect(page.getByLabel("Your new token")).toHaveCount(0);
  await press(page, "Revoke: <my> laptop");
  await press(page, "Revoke");
  await expect(page.locator(".api-tokens li")).toHaveCount(0);
  await expect.poll(call).toBe(401);

  await expect(page.getByText("You have a code, made")).toBeVisible();
  await page.getByLabel("Your password").fill("not the password");
  await press(page, "Make a new code");
  await expect(page.getByRole("alert")).toHaveText("That is not your current password.");
  await page.getByLabel("Your password").fill(password);
  await press(page, "Make a new code");
  expect(await saveRecoveryCode(page)).not.toBe("");

  await answerStream(page, RatingService.method.exportGames, ({ cursor }) => ({
    messages: [
      { content: { case: "game" as const, value: recorded({ tableId: `after ${cursor}` }) }, cursor: `${cursor}x` },
    ],
    whole: cursor === "xx",
  }));
  const lines = (await downloaded(page, "Games (JSON lines)")).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).game.tableId)).toEqual(["after ", "after x", "after xx"]);
  await expect(page.getByText("Downloaded 3 games.")).toBeVisible();
});
