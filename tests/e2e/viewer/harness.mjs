// One browser for a file, a server for each suite, a page for each test, and ways to point at the map.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { downloadsPath, isFirefox, launchBrowser, openPage, openTabIn } from "../support/browser.mjs";
import { startServer } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

/** The camera centres a map and fits it, with cells no larger than this; maps in these tests are small enough. */
const CELL_PIXELS = 64;

/** Runs in the page. A toast leaves after a few seconds, which a slow machine could miss. */
function keepToasts() {
  window.toasts = new Set();
  new MutationObserver(() => {
    for (const toast of document.querySelectorAll(".toasts > p")) window.toasts.add(toast.textContent);
  }).observe(document, { childList: true, subtree: true });
}

let browser;
after(async () => (await browser)?.close());

/** Call inside `describe`. */
export function viewerSuite(serverOptions) {
  const suite = {
    /**
     * Any console error fails the test, but for those that match `expected`, such as a refusal that it provokes.
     * With `beside`, it is another tab of that page's browser.
     */
    async visit(t, link, { expected, beside, ...options } = {}) {
      const url = new URL(link, suite.server.url).href;
      const page = await (beside ? openTabIn(beside.context(), url) : openPage(suite.browser, url, options));
      await page.addInitScript(keepToasts);
      await page.evaluate(keepToasts);
      t.after(async () => {
        await page.close();
        assert.deepEqual(
          page.errors.filter((error) => !expected?.test(error)),
          [],
        );
      });
      return page;
    },

    /** Opens a new world, paused. */
    async visitWorld(t, scenario, options) {
      const world = await suite.server.createWorld(scenario);
      const page = await suite.visit(t, `/#world=${world.id}`, options);
      await stageOf(page).waitFor();
      const read = (part = "") => suite.server.ok("GET", world.path + part);
      const step = (ticks) => suite.server.ok("POST", `${world.path}/step`, { ticks });
      return { world, page, map: mapOf(page, world), read, step };
    },

    /** Saves a scenario and opens it in the editor. */
    async visitEditor(t, name, scenario, options) {
      await suite.server.ok("PUT", `/v1/scenarios/${name}`, scenario);
      const page = await suite.visit(t, `/#edit=${name}`, options);
      await seeVerdict(page, /Valid|warning/);
      const { state } = await suite.server.ok("POST", "/v1/previews", scenario);
      return { page, map: mapOf(page, state) };
    },
  };
  before(async () => {
    browser ??= launchBrowser();
    [suite.server, suite.browser] = await Promise.all([startServer(serverOptions), browser]);
  });
  after(() => suite.server.stop());
  return suite;
}

export const stageOf = (page) => page.locator(".stage > canvas");
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const see = (scope, text) => scope.getByText(text).first().waitFor();
export const seeToast = (page, text) =>
  until(async () => (await page.evaluate(() => [...window.toasts])).some((toast) => toast.includes(text)), text);
export const seeTick = (page, tick) =>
  page
    .getByTestId("tick")
    .getByText(`tick ${tick.toLocaleString("en")}`, { exact: true })
    .waitFor();
export const seeDigPower = (page, power) => see(page.getByTestId("dig-power"), new RegExp(` ${power}$`));

export const seeVerdict = (page, text) => see(page.getByTestId("verdict").and(page.locator("[aria-busy=false]")), text);
export const editedText = async (page) => String((await downloadedBy(page, button(page, "Download"))).bytes);
export const choose = (page, label, name, contents) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

/** For a test that needs the DevTools protocol: for touches, a true double click, or a socket's frames. */
export const CHROMIUM_ONLY = { skip: isFirefox };
/** For a slow test of something in which browsers do not differ. */
export const ONE_BROWSER = { skip: isFirefox };
export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
/** What the console says of a server that is away. */
export const OUTAGE = /net::ERR_|WebSocket connection|status of 503/;

export function mapOf(page, { width, height }) {
  const pixelOf = async (x, y) => {
    const box = await stageOf(page).boundingBox();
    return [
      box.x + box.width / 2 + (x + 0.5 - width / 2) * CELL_PIXELS,
      box.y + box.height / 2 + (y + 0.5 - height / 2) * CELL_PIXELS,
    ];
  };
  return {
    pixelOf,
    hover: async (x, y) => page.mouse.move(...(await pixelOf(x, y))),
    click: async (x, y) => page.mouse.click(...(await pixelOf(x, y))),
    async drag(from, to) {
      await page.mouse.move(...(await pixelOf(...from)));
      await page.mouse.down();
      await page.mouse.move(...(await pixelOf(...to)));
      await page.mouse.up();
    },
  };
}

/** Playwright is not told of Firefox's downloads, so its folder is watched. */
async function downloadedInFirefox(control) {
  const before = readdirSync(downloadsPath);
  await control.click();
  const isWhole = (name) => !name.endsWith(".part") && statSync(join(downloadsPath, name)).size > 0;
  const name = await until(() => readdirSync(downloadsPath).find((each) => !before.includes(each) && isWhole(each)));
  return { name, path: join(downloadsPath, name) };
}

async function downloadedInChromium(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

export async function downloadedBy(page, control) {
  const file = await (isFirefox ? downloadedInFirefox(control) : downloadedInChromium(page, control));
  return { ...file, bytes: readFileSync(file.path) };
}

export const worldIdOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("world");

/** A shaft with a side passage, and a wave that is a long way off. */
export const SHAFT = {
  name: "Shaft",
  map: { rows: ["####E####", "####.####", "####.####", "##...####", "####.####", "####K####", "#########"] },
  rules: { dig_power: 10 },
  waves: [{ at: 100_000, party: ["swordsman"] }],
};
