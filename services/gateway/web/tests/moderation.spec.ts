import { expect, type Page } from "@playwright/test";
import { button, enter, follow, press, say, test } from "./support/fixtures";
import { inspect, phone, resize } from "./support/inspect";
import { chatLog, host, notice } from "./support/lobby";
import { hand, result } from "./support/play";
import type { Server } from "./support/server";

const box = (page: Page) => page.getByRole("textbox", { name: "Message" });
const lines = (page: Page) => chatLog(page).locator(".said");
const dialog = (page: Page) => page.getByRole("dialog").last();
const logged = (page: Page) => page.locator(".audit-log > li");

/** Leaves them on the moderators' page. */
async function appoint(server: Server, page: Page, name: string): Promise<void> {
  server.admin("add-moderator", name);
  await page.goto(`${server.url}#/moderation`);
  await expect(page.getByRole("heading", { name: "Moderation" })).toBeVisible();
}

async function act(page: Page, verb: string, details?: () => Promise<unknown>): Promise<void> {
  await press(page, verb);
  await details?.();
  await dialog(page).getByRole("button", { name: verb }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function report(page: Page, text: string): Promise<void> {
  await page.getByLabel("What happened?").fill(text);
  await press(page, "Send the report");
  await expect(dialog(page)).toContainText("The moderators have your report");
  await press(page, "Close");
}

test("somebody on a phone is reported, muted, and let back", async ({ server, player }) => {
  const [ana, bruno, marta] = [await player("Ana"), await player("Bruno"), await player("Marta")];
  await resize(bruno, phone);
  await say(ana, "Good evening");
  await expect(lines(bruno)).toHaveCount(1);
  await say(bruno, "<b>You play like a goat</b>");
  await press(ana, "Report: Bruno");
  await expect(dialog(ana)).toContainText("The recent chat is attached");
  await inspect(ana, "report");
  await ana.getByLabel("Block this player as well").check();
  await report(ana, "Rude in the room");
  await expect(lines(ana)).toHaveText(["Ana Good evening"]);

  await ana.goto(`${server.url}#/moderation`);
  await expect(ana.getByRole("alert")).toContainText("only for the server’s moderators");
  await expect(ana.getByRole("link", { name: /^Moderation/ })).toHaveCount(0);

  await appoint(server, marta, "Marta");
  await expect(marta.getByRole("link", { name: "Moderation 1" })).toBeVisible();
  await expect(marta.getByRole("article")).toContainText("Rude in the room");
  await expect(marta.locator("[data-reported=true]")).toHaveText([/Bruno <b>You play like a goat<\/b>$/]);
  await inspect(marta, "moderation-reports");
  await resize(marta, phone);
  await act(marta, "Mute", async () => {
    await marta.getByRole("radio", { name: "1 hour" }).check();
    await marta.getByLabel("Reason").fill("Insults");
  });
  await expect(marta.getByRole("article")).toContainText("Muted until");
  await expect(bruno.getByText("A moderator has muted you until")).toBeVisible();
  await expect(box(bruno)).toHaveCount(0);
  await inspect(bruno, "muted");

  await act(marta, "Close the report");
  await expect(marta.getByText("There are no reports here.")).toBeVisible();
  await expect(marta.getByRole("link", { name: "Moderation", exact: true })).toBeVisible();
  await marta.getByRole("radio", { name: "Closed" }).check();
  await act(marta, "Unmute");
  await expect(box(bruno)).toBeVisible();

  // A mute also ends by itself.
  await bruno.clock.install();
  server.admin("mute", "Bruno", "1h");
  await expect(box(bruno)).toHaveCount(0);
  await bruno.clock.fastForward("01:00:01");
  await expect(box(bruno)).toBeVisible();

  await follow(marta, "Log");
  await expect(logged(marta)).toHaveText([
    /^Muted: Bruno.*By the server’s operator/,
    /^Unmuted: Bruno.*By Marta/,
    /^Report closed.*By Marta/,
    /^Muted: Bruno.*Until.*Insults.*By Marta/,
    /^Moderator appointed: Marta/,
  ]);
  await inspect(marta, "moderation-log");
});

test("a rename, a closed table and a ban reach those concerned", async ({ server, player }) => {
  const [ana, marta] = [await player("Ana"), await player("Marta")];
  const rude = await player("Rudeword");
  await say(rude, "Buy my cards");
  await expect(lines(ana)).toHaveText(["Rudeword Buy my cards"]);

  await appoint(server, marta, "Marta");
  await follow(marta, "Users");
  await marta.getByLabel("Find a user").fill(" rude");
  await expect(marta.locator(".accounts > li")).toHaveText(["Rudeword"]);
  await follow(marta, "Rudeword");
  await act(marta, "Rename", () => marta.getByLabel("New name").fill("Polite"));
  await expect(lines(ana)).toHaveText(["Polite Buy my cards"]);
  await expect(rude.locator(".renamed")).toContainText(/changed your name to .Polite.* still with .Rudeword/);
  await expect(rude.getByRole("heading", { level: 1 })).toContainText("Polite");
  await inspect(rude, "renamed");
  await press(rude, "Close");
  await expect(rude.locator(".renamed")).toHaveCount(0);

  await host(rude, { secret: true });
  await marta.reload();
  await expect(button(marta, "End the table")).toBeVisible();
  await inspect(marta, "moderation-user");
  await act(marta, "End the table");
  await expect(notice(rude)).toHaveText("A moderator has closed that table.");
  await expect(button(rude, "New table")).toBeVisible();

  await act(marta, "Ban", () => inspect(marta, "moderation-ban"));
  await expect(lines(ana)).toHaveCount(0);
  await expect(rude.getByText("You have been logged out, because this account has been banned.")).toBeVisible();
  await expect(rude.getByText("As a guest you need no account.")).toHaveCount(0);
  await enter(rude, "Rudeword");
  await expect(rude.getByRole("alert")).toContainText(/banned.* until /);
  await inspect(rude, "banned");
  await act(marta, "Unban");
  await enter(rude, "Rudeword");
  await expect(rude.getByRole("heading", { name: /Polite/ })).toBeVisible();
});

test("a guest is reported from their seat, and spectators are heard once a moderator ends the game", async ({
  server,
  player,
  visit,
}) => {
  const [ana, marta] = [await player("Ana"), await player("Marta")];
  await press(ana, "New table");
  await ana.getByRole("radio", { name: "5 min" }).check();
  await expect(ana.getByLabel("Players read spectators’ chat only after the game")).toBeChecked();
  await inspect(ana, "quiet-new-table");
  await press(ana, "Open the table");
  const link = await ana.getByLabel("Invitation link").inputValue();
  const guest = await visit({ url: link });
  await guest.getByRole("button", { name: /as a guest/ }).click();
  await expect(ana.getByRole("button", { name: /^Report: Guest/ })).toBeVisible();
  await inspect(ana, "report-chairs");
  await press(ana, "Start with bots");
  for (const page of [ana, guest]) await page.getByRole("button", { name: /ready/i }).click();
  await expect(hand(ana)).toHaveCount(13);

  await marta.goto(ana.url());
  await expect(marta.getByText("The players will read what you say only after the game.")).toBeVisible();
  await say(ana, "First");
  await expect(lines(marta)).toHaveCount(1);
  await say(marta, "Keep the queen");
  await expect(lines(marta)).toHaveCount(2);
  await say(guest, "Last");
  await expect(lines(ana)).toHaveText(["Ana First", /^Guest \d+ Last$/]);
  await inspect(marta, "quiet-spectator");

  await ana
    .locator(".plate")
    .getByRole("button", { name: /^Report: Guest/ })
    .click();
  await report(ana, "Stalls");
  await guest.locator(".plate").getByRole("button", { name: "Report: Ana" }).click();
  await report(guest, "Hurries");

  await appoint(server, marta, "Marta");
  await expect(marta.getByRole("article")).toHaveText([/Hurries.*End the table/, /Stalls.*Last.*End the table/]);
  await follow(marta, "Tables");
  await marta.getByLabel("The table’s link or id").fill(link);
  await act(marta, "End the table");
  for (const page of [ana, guest]) await expect(result(page)).toContainText("A moderator ended the game.");
  await expect(lines(ana)).toHaveText(["Ana First", "Marta spectator Keep the queen", /Last$/]);
});
