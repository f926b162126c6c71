import { expect, type Page } from "@playwright/test";
import { TableState } from "../src/gen/corazones/lobby/v1/lobby_pb";
import { button, follow, press, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { chairs, notice, scriptLobby, userIdOf } from "./support/lobby";
import { withoutSocket } from "./support/no-socket";
import { legal } from "./support/play";

const strip = (page: Page) => page.locator(".latecomers");

test("latecomers ask for a seat, and everybody sees what comes of it", async ({ player }) => {
  const ana = await player("Ana");
  await press(ana, "New table");
  await ana.getByLabel("Private").check();
  await ana.getByRole("radio", { name: "5 min" }).check();
  await press(ana, "Open the table");
  const link = await ana.getByLabel("Invitation link").inputValue();
  const bruno = await player("Bruno", link);
  await expect(chairs(ana).nth(1)).toContainText("Bruno");
  await press(ana, "Start with bots");
  for (const page of [ana, bruno]) await press(page, "I’m ready");
  await expect(legal(ana)).toHaveCount(13);
  await expect(strip(ana)).toHaveCount(0);

  const carla = await player("W".repeat(24), link);
  await expect(carla.getByRole("alert")).toContainText("its host can give you a seat");
  await press(carla, "Ask for a seat");
  await expect(strip(carla)).toContainText("The host has been asked");
  await expect(strip(bruno)).toContainText(/WWW.* asks for a seat. The host decides/);
  await expect(button(ana, "Give seat")).toBeVisible();
  await inspect(ana, "latecomer-asks");
  await press(carla, "Withdraw");
  await expect(strip(ana)).toHaveCount(0);

  await test.step("one who has wandered off is brought to the seat that the host picks", async () => {
    await press(carla, "Ask for a seat");
    await expect(button(carla, "Withdraw")).toBeVisible();
    await follow(carla, "Leaderboard");
    await ana.getByLabel("Seat to give").selectOption({ index: 1 });
    await press(ana, "Give seat");
    await expect(carla).toHaveURL(/#\/table\//);
    await expect(strip(carla)).toHaveCount(0);
  });

  const dora = await player("Dora", link);
  await press(dora, "Ask for a seat");
  await expect(ana.getByLabel("Seat to give").locator("option")).toHaveText([/Sirocco/]);
  await press(ana, "Refuse");
  await expect(strip(dora)).toContainText("The host said no");
  await expect(strip(bruno)).toHaveCount(0);
});

test("a latecomer learns that the game has ended, on whatever page they wait", async ({ player }) => {
  withoutSocket();
  const page = await player("Dora");
  const person = { userId: await userIdOf(page), name: "Dora" };
  const send = await scriptLobby(page);
  await send({ watchedTable: { id: "late", state: TableState.PLAYING, seatRequests: [{ person }] } });
  await send({ watchedTable: { id: "late", state: TableState.FINISHED } });
  await expect(notice(page)).toContainText("The game ended before you got a seat.");
});
