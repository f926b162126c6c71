import { defineConfig } from "@playwright/test";
import { chromium } from "../support/browsers";

export default defineConfig({ testMatch: "*.bench.ts", reporter: "list", timeout: 5 * 60_000, use: chromium });
