// The viewer in real Chromium: script time a frame with 5,000 creatures in view, and what a 2048 x 2048 world costs
// to open and pan. Script time is the page's CPU time in all its scripts (drawing, deltas, panels), over frames drawn.

import { gzipSync } from "node:zlib";
import { launchBrowser, openPage } from "../e2e/support/browser.mjs";
import { startServer } from "../e2e/support/server.mjs";

const FRAMES = 200;
const DESKTOP = { viewport: { width: 1920, height: 1080 } };

function countFrames() {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  window.framesDrawn = 0;
  CanvasRenderingContext2D.prototype.clearRect = function (...rectangle) {
    if (this.canvas.parentElement?.className === "stage") window.framesDrawn++;
    clearRect.apply(this, rectangle);
  };
}

async function openRunning(scenario) {
  const world = await server.createWorld(scenario, { ephemeral: true });
  await server.ok("PATCH", world.path, { running: true });
  const page = await openPage(browser, "about:blank", DESKTOP);
  const traffic = { bytes: 0 };
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      traffic.bytes += payload.length;
    }),
  );
  await page.addInitScript(countFrames);
  await page.goto(`${server.url}/#world=${world.id}`);
  await page.waitForFunction(() => window.framesDrawn > 10);
  const close = () => Promise.all([page.close(), server.delete(world.path)]);
  return { page, traffic, close };
}

async function scriptMsAFrame(page, during) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return {
      seconds: metrics.find(({ name }) => name === "ScriptDuration").value,
      frames: await page.evaluate(() => window.framesDrawn),
    };
  };
  const start = await read();
  await during(start.frames);
  const end = await read();
  return (((end.seconds - start.seconds) * 1000) / (end.frames - start.frames)).toFixed(2);
}

function crowd(width, height, count) {
  // Sizes, edges and badges are all drawn.
  const statuses = {
    slime: [],
    beetle: ["bred", "fed"],
    lizardman: ["bred", "fed", "grown", "prime", "fury"],
    hound: [],
  };
  const kinds = Object.keys(statuses);
  const species = Object.fromEntries(kinds.map((name) => [name, { decay_hp: 0, eats: [] }]));
  return {
    map: { generate: { kind: "maze", width, height, loops_percent: 60 }, nutrient: [0, 12] },
    ruleset: "living",
    rules: { species },
    creatures: kinds.map((name) => ({ species: name, count: count / kinds.length, statuses: statuses[name] })),
  };
}

async function timeCrowd(width, height) {
  const { page, close } = await openRunning(crowd(width, height, 5000));
  const ms = await scriptMsAFrame(page, (first) =>
    page.waitForFunction((last) => window.framesDrawn > last, first + FRAMES, { polling: 500 }),
  );
  console.log(`5,000 creatures in view on ${width} x ${height}: ${ms} ms of script a frame (target: under 8)`);
  await close();
}

async function timeLargeWorld() {
  const { page, traffic, close } = await openRunning(crowd(2048, 2048, 100_000));
  const opening = traffic.bytes;
  await page.locator(".stage > canvas").focus();
  const ms = await scriptMsAFrame(page, async () => {
    for (let press = 0; press < 90; press++) await page.keyboard.press("s", { delay: 30 });
  });
  const kilobytes = (bytes) => `${Math.round(bytes / 1000)} KB`;
  console.log(`2048 x 2048 with 100,000 creatures: ${kilobytes(opening)} to open`);
  console.log(`  panning 300 cells: ${kilobytes(traffic.bytes - opening)}, ${ms} ms of script a frame`);
  await close();
}

async function weighBundle() {
  let bytes = 0;
  for (const name of ["", "viewer.js", "viewer.css", "display.woff", "icon.svg"]) {
    bytes += gzipSync(await (await fetch(`${server.url}/${name}`)).arrayBuffer()).length;
  }
  console.log(`The viewer's files: ${Math.round(bytes / 1000)} KB gzipped (target: under 300)`);
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
await timeCrowd(97, 57);
await timeCrowd(181, 105);
await timeLargeWorld();
await weighBundle();
await browser.close();
await server.stop();
