// Draws the PNG icons in static/ from icon.svg. Run it after changing that: node scripts/icons.mjs /path/to/chromium
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";

const icon = readFileSync("static/icon.svg", "utf8");
const [, felt] = icon.match(/<rect .*fill="(.+?)"/);

// A phone cuts its own shape out of the last two, so they are filled to the corners, and the hearts keep clear of those.
const icons = [
  { name: "icon-192", size: 192, margin: 0 },
  { name: "icon-512", size: 512, margin: 0 },
  { name: "icon-maskable", size: 512, margin: 64 },
  { name: "apple-touch-icon", size: 180, margin: 10 },
];

const browser = await chromium.launch({ executablePath: process.argv[2] });
for (const { name, size, margin } of icons) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: ${margin}px; background: ${margin ? felt : "none"}">${icon}`);
  await page.screenshot({ path: `static/${name}.png`, omitBackground: true });
}
await browser.close();
