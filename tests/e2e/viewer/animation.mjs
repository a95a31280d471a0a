// Regenerates the moving picture in the README: the third wave of a campaign that the bot played, in the viewer.
// The page's clock is held and moved by hand, so the frames are evenly spaced on a machine of any speed.

import { readFileSync, writeFileSync } from "node:fs";
import gifenc from "gifenc";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { startServer } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

const PICTURE = "docs/images/raid.gif";
const SCENARIO = JSON.parse(readFileSync("scenarios/regression/campaign/living-1.json", "utf8"));
const FIRST_TICK = SCENARIO.waves[2].at;
const FRAMES = 50;
const FRAME_TICKS = 8;
const FRAME_MS = 100;
const VIEWPORT = { width: 1060, height: 590 };

/** Runs in the page: the map as it is drawn, over the page's own background. */
function copyCanvas(stage) {
  const { width, height } = stage;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.fillStyle = getComputedStyle(document.body).backgroundColor;
  context.fillRect(0, 0, width, height);
  context.drawImage(stage, 0, 0);
  return { width, height, rgba: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

async function film(server, browser) {
  const world = await server.createWorld(SCENARIO);
  await server.ok("POST", `${world.path}/step`, { ticks: FIRST_TICK });
  const page = await openPage(browser, "about:blank", { viewport: VIEWPORT });
  let shownTick;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      shownTick = JSON.parse(payload).tick ?? shownTick;
    }),
  );
  await page.clock.install({ time: 0 });
  await page.goto(`${server.url}/#world=${world.id}`);
  await page.getByText(`tick ${FIRST_TICK.toLocaleString("en")}`).waitFor();
  await page.clock.pauseAt(3_600_000);
  const frames = [];
  while (frames.length < FRAMES) {
    const { tick } = await server.ok("POST", `${world.path}/step`, { ticks: FRAME_TICKS });
    await until(() => shownTick === tick);
    await page.clock.runFor(FRAME_MS);
    frames.push(await page.getByLabel(/^Map\./).evaluate(copyCanvas));
  }
  return frames;
}

/** All frames share a palette, and a pixel that has not changed is transparent, which keeps the file small. */
function encode(frames) {
  // They are mapped in one call, since gifenc may give a shade another colour in each, which would flicker.
  const rgba = new Uint8Array(Buffer.concat(frames.map((frame) => frame.rgba)));
  const colours = gifenc.quantize(rgba, 255);
  const allPixels = gifenc.applyPalette(rgba, colours);
  const transparentIndex = colours.length;
  const gif = gifenc.GIFEncoder();
  let before;
  for (const [nth, { width, height }] of frames.entries()) {
    const pixels = allPixels.subarray(nth * width * height, (nth + 1) * width * height);
    const changes = pixels.map((colour, index) => (colour === before?.[index] ? transparentIndex : colour));
    const palette = before ? undefined : [...colours, [0, 0, 0]];
    gif.writeFrame(changes, width, height, {
      palette,
      delay: FRAME_MS,
      transparent: true,
      transparentIndex,
      dispose: 1,
    });
    before = pixels;
  }
  gif.finish();
  return gif.bytes();
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  writeFileSync(PICTURE, encode(await film(server, browser)));
  console.log(`Wrote ${PICTURE}`);
} finally {
  await browser.close();
  await server.stop();
}
