import { expect, type Page } from "@playwright/test";
import { downloaded, enter, follow, press, saveRecoveryCode, test } from "./support/fixtures";
import { inspect, phone, resize } from "./support/inspect";
import { chairs } from "./support/lobby";
import { byMouseAgainst, play, result } from "./support/play";

const name = "The <b>Tuesday</b> Club of Lower Saxony";
test.use({
  flags: [
    "--registration=code",
    "--registration-code=tea & cake",
    `--server-name=${name}`,
    "--server-notice=We play on Tuesdays at eight.\nBe <i>kind</i>.",
  ],
});

async function checkOnPhone(page: Page, screen: string): Promise<void> {
  await inspect(page, screen);
  await resize(page, phone);
}

async function recover(page: Page, code: string, password: string): Promise<void> {
  await follow(page, "Profile");
  await follow(page, "Account");
  await press(page, "Log out");
  await press(page, "Forgot your password?");
  await page.getByLabel("Recovery code").fill(code);
  await enter(page, "Bruno", password);
}

test("a stranger follows a link, plays as a guest, registers, and recovers a lost password", async ({ visit }) => {
  const ana = await visit();
  await test.step("the front page speaks for the server, and asks for its code", async () => {
    await expect(ana).toHaveTitle(name);
    await expect(ana.getByRole("heading", { level: 1 })).toHaveText(name);
    expect(await ana.locator(".server-notice").innerText()).toBe("We play on Tuesdays at eight.\nBe <i>kind</i>.");
    await ana.getByLabel("Registration code").fill("coffee");
    await enter(ana, "Ana");
    await expect(ana.getByRole("alert")).toContainText("The registration code is missing or wrong.");
    await inspect(ana, "front-wrong-code");
    await ana.getByLabel("Registration code").fill("Tea & Cake");
    await enter(ana, "Ana");
    await saveRecoveryCode(ana);
  });

  await press(ana, "New table");
  await ana.getByLabel("Play to").fill("25");
  await ana.getByRole("radio", { name: "5 min" }).check();
  await press(ana, "Open the table");
  const bruno = await visit({ url: await ana.getByLabel("Invitation link").inputValue() });

  await test.step("one click takes the seat, and the game is played", async () => {
    await expect(bruno.getByLabel("Registration code")).toHaveValue(/tea ?& ?cake/i);
    await checkOnPhone(bruno, "front-invited");
    await press(bruno, "Take a seat as a guest");
    await expect(chairs(ana).filter({ hasText: /Guest \d+/ })).toHaveCount(1);
    await press(ana, "Start with bots");
    await Promise.all([ana, bruno].map((page) => press(page, "I’m ready")));
    await Promise.all([ana, bruno].map((page) => play(page, byMouseAgainst(ana))));
    await expect(result(bruno).getByRole("link", { name: "Replay" })).toBeVisible();
    await checkOnPhone(bruno, "guest-result");
  });

  const code = await test.step("registering asks for no code, and keeps the game", async () => {
    await press(bruno, "Register to keep your games");
    await expect(bruno.getByLabel("Registration code")).toHaveCount(0);
    await enter(bruno, "Bruno");
    await press(bruno, "Save your recovery code");
    await bruno.keyboard.press("Escape");
    await bruno.reload();
    await press(bruno, "Save your recovery code");
    const file = await downloaded(bruno, "Download");
    await checkOnPhone(bruno, "recovery-code");
    const shown = await saveRecoveryCode(bruno);
    expect(file.split("\n")).toContain(shown);
    await follow(bruno, "To the lobby");
    await follow(bruno, "Profile");
    await expect(bruno.getByRole("heading", { level: 1 })).toHaveText("Bruno");
    await expect(bruno.locator(".history a:first-child")).toContainText(["Ana"]);
    return shown;
  });

  await test.step("the code sets a new password, once", async () => {
    await recover(bruno, code.toLowerCase(), "jack of diamonds");
    expect(await saveRecoveryCode(bruno)).not.toBe(code);
    await recover(bruno, code, "ten of diamonds");
    await expect(bruno.getByRole("alert")).toContainText("the code has been used or replaced");
    await checkOnPhone(bruno, "recover-refused");
    await press(bruno, "Back to logging in");
    await enter(bruno, "Bruno", "jack of diamonds");
  });

  await test.step("the game and the account are theirs to download", async () => {
    await follow(bruno, "Profile");
    await follow(bruno, "Account");
    expect(JSON.parse(await downloaded(bruno, "Account (JSON)")).account.user.username).toBe("Bruno");
    const { game } = JSON.parse(await downloaded(bruno, "Games (JSON lines)"));
    expect(game.hands[0].plays).toHaveLength(52);
    const rows = (await downloaded(bruno, "Games (CSV)")).trim().split("\n");
    expect(rows.slice(1)).toEqual([expect.stringContaining(game.tableId)]);
    await expect(bruno.getByText("Downloaded 1 game.")).toBeVisible();
  });

  await test.step("its replay opens for somebody with no account, who can play from there", async () => {
    await follow(ana, "Leaderboard");
    await follow(ana, "Latest games");
    await expect(ana.locator(".history a:first-child")).toContainText(["Bruno"]);
    await inspect(ana, "latest-games");
    await ana.locator(".history a:first-child").click();
    await press(ana, "Share");
    const url = await ana.getByLabel("Link to this game").inputValue();

    const carla = await visit({ url: url.replace(/\?.*/, "") });
    await expect(carla.getByText("Log in to see this game.")).toBeVisible();
    await carla.goto(url);
    await expect(carla.locator(".open-hand li")).toHaveCount(52);
    await inspect(carla, "shared-replay");
    await press(carla, "Play now against bots");
    await expect(carla.locator(".hand .card")).toHaveCount(13);
  });
});
