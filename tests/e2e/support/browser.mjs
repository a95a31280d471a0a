// A real browser for tests, benchmarks and screenshots. $CHROMIUM or $FIREFOX names the program if it is not on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { scratchFolder } from "./program.mjs";
import { patienceMs } from "./wait.mjs";

export const isFirefox = process.env.TEST_BROWSER === "firefox";
/** Where Firefox puts what is downloaded. */
export const downloadsPath = scratchFolder();
/** A name that the browser takes for 127.0.0.1, and so for a host that it does not trust as it does localhost. */
export const HOST_NAME = "dungeon.test";

function findProgram(variable, names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH; install it, or set ${variable} to its path`);
  return found;
}

export function chromiumCommand() {
  return [
    findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${HOST_NAME} 127.0.0.1`,
  ];
}

export function launchBrowser() {
  if (isFirefox) {
    // This channel drives a stock Firefox over WebDriver BiDi; Playwright's default needs a patched one.
    const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
    const firefoxUserPrefs = {
      "network.dns.localDomains": HOST_NAME,
      "network.proxy.type": 0,
      // One process for all pages is cheaper than a new one for each.
      "fission.autostart": false,
      "dom.ipc.processCount": 1,
      "dom.ipc.keepProcessesAlive.web": 1,
      "dom.ipc.processPrelaunch.enabled": false,
    };
    return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath, firefoxUserPrefs });
  }
  const [executablePath, ...args] = chromiumCommand();
  return chromium.launch({ executablePath, args });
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
  page.on("console", (message) => {
    // Firefox counts it as an error when leaving a page cuts off the font.
    if (message.type() === "error" && !/^downloadable font.*status=2152398850/.test(message.text()))
      page.errors.push(message.text());
  });
  await page.goto(url);
  return page;
}
