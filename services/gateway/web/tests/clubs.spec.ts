import { expect, type Page } from "@playwright/test";
import { button, downloaded, enter, follow, press, saveRecoveryCode, say, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { chatLog, notice, setHidden } from "./support/lobby";
import { wide } from "./support/names";
import { withoutSocket } from "./support/no-socket";
import { byMouse, hand, play, result } from "./support/play";
import { holdCalls, loseReplies } from "./support/unary";

const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const dialog = (page: Page) => page.getByRole("dialog");
const tab = (page: Page, name: string) => page.getByRole("radio", { name, exact: true });
const rows = (page: Page) => page.locator("main .rows > li");

async function makeClub(page: Page, name: string, description = ""): Promise<void> {
  await follow(page, "Clubs");
  await press(page, "New club");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Description").fill(description);
  await press(page, "Make the club");
  await expect(heading(page)).toHaveText(name);
}

async function invitationOf(page: Page): Promise<string> {
  await press(page, "Invite");
  const link = await page.getByLabel("Invitation link").inputValue();
  await press(page, "Close");
  return link;
}

async function confirm(page: Page, action: string): Promise<void> {
  await press(page, action);
  await dialog(page)
    .filter({ has: button(page, "Cancel") })
    .getByRole("button", { name: action })
    .click();
}

/** Coming into view has a page read again what it would otherwise read within seconds. */
async function lookAgain(page: Page): Promise<void> {
  await setHidden(page, true);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  await setHidden(page, false);
}

test("an organiser seats four members, and their game counts for the season", async ({ player, visit }) => {
  withoutSocket();
  const ana = await player("Ana");
  await loseReplies(ana, "CreateClub", 1);
  await makeClub(ana, "Thursday <b>Hearts</b>", "Every week at eight.");
  await tab(ana, "Settings").check();
  await tab(ana, "After set hands").check();
  await ana.getByLabel("Number of hands").fill("1");
  await press(ana, "Save");
  await expect(notice(ana)).toHaveText("Saved.");
  await expect(ana.getByLabel("Number of hands")).toHaveValue("1");
  await expect(tab(ana, "After set hands")).toBeChecked();
  await inspect(ana, "club-settings");
  const link = await invitationOf(ana);

  // The link outlasts registering.
  const bruno = await visit({ url: link });
  await expect(bruno.getByText("You are invited to a club")).toBeVisible();
  await enter(bruno, "Bruno");
  await saveRecoveryCode(bruno);
  await expect(heading(bruno)).toHaveText("Thursday <b>Hearts</b>");
  const [carla, dario] = await Promise.all([player("Carla", link), player(wide("D"), link)]);
  for (const page of [bruno, carla, dario]) await press(page, "Join the club");
  await expect(ana.getByText("4 members")).toBeVisible();
  await expect(tab(bruno, "Settings")).toHaveCount(0);
  expect(bruno.url()).not.toContain("code=");

  // A table opens with the club's rules, members sit down from the room, and leaving leads back to it.
  await press(bruno, "New table");
  await expect(bruno.getByLabel("Number of hands")).toHaveValue("1");
  await press(bruno, "Open the table");
  await expect(rows(carla)).toContainText(["1 hand"]);
  await say(carla, "Who else is playing?");
  await expect(chatLog(dario)).toContainText("Who else is playing?");
  await tab(ana, "Room").check();
  await inspect(ana, "club-room");
  await press(carla, "Sit down");
  await press(carla, "Leave the table");
  await expect(heading(carla)).toHaveText("Thursday <b>Hearts</b>");

  await press(ana, "Seat four members");
  for (const name of ["Ana", "Bruno", "Carla"]) await dialog(ana).getByLabel(name).check();
  await press(ana, "Seat them");
  await expect(ana.getByRole("alert")).toHaveText("Choose exactly four members.");
  await dialog(ana).getByLabel(wide("D")).check();
  await tab(ana, "5 min").check();
  await press(ana, "Seat them");
  await expect(ana.getByRole("alert")).toContainText(/Bruno.* is at another table/);
  await expect(ana.getByRole("alert")).toBeInViewport();
  await inspect(ana, "club-seat-four");
  await press(bruno, "Leave the table");
  await expect(heading(bruno)).toHaveText("Thursday <b>Hearts</b>");
  // This page has never been the club's, and the club's chat is not the lobby's.
  await follow(dario, "Play");
  await dario.reload();
  await expect(dario.getByText("1 person here")).toBeVisible();
  await expect(chatLog(dario)).toHaveText("Nothing has been said yet.");
  await press(ana, "Seat them");

  const four = [ana, bruno, carla, dario];
  for (const page of four) await press(page, "I’m ready");
  await expect(dario.getByText("Hand 1 of 1").first()).toBeVisible();
  await Promise.all(four.map((page) => play(page, byMouse)));
  const totals = await result(ana).locator("tbody td strong").allInnerTexts();
  await follow(dario, "To the club");
  await follow(ana, "To the club");

  await tab(ana, "Seasons").check();
  await press(ana, "New season");
  await ana.getByLabel("Name", { exact: true }).fill("Winter");
  await ana.getByLabel("First day").fill("2020-01-01");
  await press(ana, "Make the season");
  await expect(ana.getByRole("alert")).toContainText("two years at most");
  await ana.getByLabel("First day").fill(new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10));
  await press(ana, "Make the season");
  const scoreOf = (total: string) =>
    totals.filter((other) => +other > +total).length + (totals.filter((other) => other === total).length - 1) / 2;
  await expect(ana.locator(".ranking td strong")).toHaveText(totals.map((total) => String(scoreOf(total))));
  await inspect(ana, "club-season");

  await tab(dario, "Seasons").check();
  const csv = await downloaded(dario, "Download as CSV");
  expect(csv).toMatch(/^\uFEFF\w/);
  expect(csv.trim().split("\r\n")).toHaveLength(5);
  await expect(button(dario, "Edit the season")).toHaveCount(0);
  await press(ana, "Edit the season");
  await ana.getByLabel("Name", { exact: true }).fill("Spring");
  await press(ana, "Save");
  await expect(ana.getByRole("heading", { name: "Spring" })).toBeVisible();
  await confirm(ana, "Delete the season");
  await expect(ana.getByText("There is no season yet")).toBeVisible();
  await follow(ana, "Clubs");
  await expect(rows(ana)).toHaveCount(1);
});

test("members are removed, let back and promoted, and a moderator deletes the club", async ({ server, player }) => {
  const name = `نادي القلوب ${"W".repeat(40)}`;
  const [ana, bruno] = await Promise.all([player("Ana"), player("Bruno")]);
  await makeClub(ana, name, "W".repeat(300));
  const oldLink = await invitationOf(ana);
  await tab(ana, "Settings").check();
  await confirm(ana, "Make a new code");
  await expect(notice(ana)).toHaveText("The club has a new code.");
  await follow(bruno, "Clubs");
  await press(bruno, "I have a code");
  await bruno.getByLabel("code or link").fill(oldLink);
  await press(bruno, "Join the club");
  await expect(bruno.getByRole("alert")).toContainText("There is no such club");
  await bruno.getByLabel("code or link").fill(` ${(await ana.locator("code").innerText()).toLowerCase()} `);
  await press(bruno, "Join the club");
  await expect(bruno.getByText("2 people here")).toBeVisible();

  await tab(ana, "Members").check();
  await press(ana, "Manage: Bruno");
  await confirm(ana, "Remove from the club");
  await expect(bruno.getByRole("alert")).toContainText("you were removed, or it was deleted");
  await expect(button(ana, "Let back: Bruno")).toBeVisible();
  await inspect(ana, "club-members");

  await tab(ana, "Settings").check();
  await ana.getByLabel("List it").check();
  await press(ana, "Save");
  await expect(ana.getByText("Listed", { exact: true })).toBeVisible();
  await follow(bruno, "To your clubs");
  await expect(rows(bruno)).toHaveCount(1);
  await inspect(bruno, "clubs");
  await rows(bruno).click();
  await press(bruno, "Join the club");
  await expect(notice(bruno)).toContainText("An organiser has removed you");
  await tab(ana, "Members").check();
  await press(ana, "Let back: Bruno");
  await expect(notice(ana)).toContainText("may join again");
  await press(bruno, "Join the club");

  await press(ana, "Manage: Bruno");
  await press(ana, "Make an organiser");
  await expect(rows(ana)).toContainText(["Owner", "Organiser"]);
  await lookAgain(bruno);
  await expect(tab(bruno, "Settings")).toBeVisible();
  await press(ana, "Manage: Bruno");
  await confirm(ana, "Hand the club over");
  await expect(rows(ana)).toContainText(["BrunoOwner", "AnaOrganiser"]);
  await confirm(ana, "Leave the club");
  await expect(ana.getByText("You are in no club yet.")).toBeVisible();

  server.admin("add-moderator", "Ana");
  await ana.reload();
  await rows(ana).click();
  await expect(button(ana, "Delete the club")).toBeVisible();
  await inspect(ana, "club-from-outside");
  await confirm(ana, "Delete the club");
  await expect(ana.getByText("No club is listed yet.")).toBeVisible();
  await expect(bruno.getByRole("alert")).toContainText("you were removed, or it was deleted");
});

test("a guest who opens an invitation registers, and then joins", async ({ player, visit }) => {
  const [ana, guest] = await Promise.all([player("Ana"), visit()]);
  await makeClub(ana, "Family");
  await press(guest, "Play now against bots");
  // The links are there as soon as the guest is, but a seat that comes later takes them to its table.
  await expect(hand(guest)).toHaveCount(13);
  await follow(guest, "Clubs");
  await expect(guest.getByText("Clubs are for registered players")).toBeVisible();
  await guest.goto(await invitationOf(ana));
  await press(guest, "Register");
  await enter(guest, "Bruno");
  await saveRecoveryCode(guest);
  await press(guest, "Join the club");
  await expect(ana.getByText("2 members")).toBeVisible();
});

for (const [action, where, method] of [
  ["Leave the club", "Members", "LeaveClub"],
  ["Delete the club", "Settings", "DeleteClub"],
] as const) {
  test(`a late answer to ${method} does not take the player from the page that they went to`, async ({ player }) => {
    withoutSocket();
    const ana = await player("Ana");
    await makeClub(ana, "Family");
    await tab(ana, where).check();
    const release = await holdCalls(ana, method);
    await confirm(ana, action);
    await follow(ana, "Friends");
    release();
    await expect(notice(ana)).toContainText("Family");
    await expect(ana).toHaveURL(/#\/friends/);
  });
}
