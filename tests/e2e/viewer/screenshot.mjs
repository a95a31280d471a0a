// Regenerates the picture in docs/viewer.md: first-raid under way, with a hero inspected.

import { launchBrowser, openPage } from "../support/browser.mjs";
import { startServer } from "../support/server.mjs";

const PICTURE = "docs/images/viewer.png";
const TICK = 800;

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
const world = await server.createWorld("first-raid");
await server.ok("POST", `${world.path}/step`, { ticks: TICK });
const [hero] = (await server.ok("GET", `${world.path}/state`)).game.heroes;
const page = await openPage(browser, `${server.url}/#world=${world.id}&creature=${hero.id}`, {
  viewport: { width: 1440, height: 860 },
});
await page.getByRole("region", { name: "Brain" }).waitFor();
await page.getByRole("button", { name: /^Wave 1 enters/ }).waitFor();
await page.evaluate(() => document.fonts.ready.then(() => new Promise((drawn) => setTimeout(drawn, 500))));
await page.screenshot({ path: PICTURE });
await browser.close();
await server.stop();
console.log(`Wrote ${PICTURE}`);
