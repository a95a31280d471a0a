// Real Chromium for tests, benchmarks and screenshots. $CHROMIUM names the program if it is not on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { patienceMs } from "./wait.mjs";

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its path");
  return found;
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

/** A page with storage of its own. Its console errors and uncaught exceptions collect in `page.errors`. */
export async function openPage(browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...options });
  const page = await openTabIn(context, url);
  page.once("close", () => context.pages().length === 0 && context.close().catch(() => {}));
  return page;
}

/** Another tab, which shares the storage of its context's pages. */
export async function openTabIn(context, url) {
  const page = await context.newPage();
  page.setDefaultTimeout(patienceMs);
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  await page.goto(url);
  return page;
}
