import { mock } from "node:test";
import { expect, test } from "@playwright/test";
import { Pacer } from "../src/table/pacer";

/** When each frame is shown, for frames given as [arrival, gap, due]. */
function timesShown(frames: [number, number, number][]): number[] {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const pacer = new Pacer();
  const times: number[] = [];
  for (let now = 0; now < 10_000; now++) {
    for (const [arrival, gap, due] of frames) {
      if (arrival === now) pacer.push({ gap, due, show: () => times.push(Date.now()) });
    }
    mock.timers.tick(1);
  }
  mock.timers.reset();
  return times;
}

test("moves that arrive at once are shown one by one", () => {
  expect(
    timesShown([
      [0, 600, 9000],
      [0, 600, 9000],
      [0, 1100, 9000],
      [0, 0, 9000],
    ]),
  ).toEqual([0, 600, 1700, 1700]);
});

test("a move that was waited for is shown as it arrives", () => {
  expect(
    timesShown([
      [0, 600, 9000],
      [2000, 600, 9000],
    ]),
  ).toEqual([0, 2000]);
});

test("a running clock shortens every gap before it alike", () => {
  expect(
    timesShown([
      [0, 0, 9000],
      [0, 600, 9000],
      [0, 1400, 9000],
      [0, 0, 1000],
    ]),
  ).toEqual([0, 300, 1000, 1000]);
});

test("a frame that is already due brings out all before it", () => {
  expect(
    timesShown([
      [0, 0, 9000],
      [0, 600, 9000],
      [100, 600, 0],
    ]),
  ).toEqual([0, 100, 100]);
});

test("a hold keeps a frame in view, and does not hurry those after it", () => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const pacer = new Pacer();
  const times: number[] = [];
  pacer.push({ gap: 0, due: 9000, show: () => pacer.hold() });
  for (const gap of [1100, 600]) pacer.push({ gap, due: 9000, show: () => times.push(Date.now()) });
  mock.timers.tick(20_000);
  pacer.release();
  mock.timers.tick(600);
  mock.timers.reset();
  expect(times).toEqual([20_000, 20_600]);
});
