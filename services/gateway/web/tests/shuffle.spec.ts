import { expect, test } from "@playwright/test";
import { commitmentOf, deal } from "../src/records/shuffle";

const spell = (cards: number[] = []) =>
  cards.map((card) => `${"23456789TJQKA"[card % 13]}${"CDSH"[Math.floor(card / 13)]}`).join(" ");

test("the shuffle agrees with the published vector", () => {
  const seed = Uint8Array.from({ length: 32 }, (_, i) => i);
  const cuts = ["north", "", "\x00\x01", "west"].map((cut) => new TextEncoder().encode(cut));
  expect(commitmentOf(seed)).toMatch(/^630dcd29/);
  expect(spell(deal(seed, cuts, 1)[0])).toBe("2C 9C TC 3D 5D 8D QD AD 3S QS 2H 6H 8H");
  expect(spell(deal(seed, cuts, 2)[3])).toBe("2C 4C 7C 9C 3D 4D 8D 6S TS KS 8H KH AH");
});
