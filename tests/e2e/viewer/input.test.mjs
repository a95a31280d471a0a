// Keys, clicks and fingers do what was meant, and no more.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { until } from "../support/wait.mjs";
import {
  button,
  CHROMIUM_ONLY,
  openTab,
  PHONE,
  SHAFT,
  see,
  seeDigPower,
  seeTick,
  seeToast,
  stageOf,
  viewerSuite,
  worldIdOf,
} from "./harness.mjs";

const RICH = { ...SHAFT, rules: { dig_power: 100 } };
const RAIDED = { ...SHAFT, waves: [{ at: 1, party: ["swordsman"] }] };

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function isInView(page, control) {
  const [{ y, height }, screen] = [await control.boundingBox(), page.viewportSize()];
  return y >= -1 && y + height <= screen.height + 1;
}

describe("keys and clicks in the viewer", () => {
  const suite = viewerSuite();
  const worldCount = async () => (await suite.server.ok("GET", "/v1/worlds")).items.length;

  it("gives a key one meaning, whichever control has the focus", async (t) => {
    const { page, read } = await suite.visitWorld(t, RICH);
    await page.getByLabel("Speed").focus();
    await press(page, "m", "2");
    await button(page, "Mana").and(page.locator("[aria-pressed=true]")).waitFor();
    await button(page, "Poke").and(page.locator("[aria-pressed=true]")).waitFor();
    await button(page.getByRole("listitem", { name: "slime" }), "Buy for 20").click();
    await seeDigPower(page, 80);
    await press(page, "Space");
    await button(page, "Pause").waitFor();
    await press(page, "1", "ArrowRight", "ArrowRight");
    await see(page.getByRole("tooltip"), "· 5, 3");
    await openTab(page, "Log");
    await press(page, "ArrowDown", "Enter");
    await seeDigPower(page, 79);
    const { speed, map } = { ...(await read()), ...(await read("/state")) };
    assert.deepEqual([speed, map.rows[4]], [1, "####..###"]);
  });

  it("acts once on a double click", CHROMIUM_ONLY, async (t) => {
    const before = await worldCount();
    const page = await suite.visit(t, "/");
    await button(page, "Play the campaign").dblclick();
    await button(page, "Pause").click();
    const [first, buy] = [worldIdOf(page), button(page.getByRole("listitem", { name: "slime" }), /^Buy/)];
    await buy.dblclick();
    await see(page, "level 1");
    await button(page, "Fork here").click();
    await button(page, "Fork").dblclick();
    await until(() => worldIdOf(page) !== first);
    await see(page, "level 1");
    assert.equal(await worldCount(), before + 2);
    const { items } = await suite.server.ok("GET", `/v1/worlds/${first}/events?types=upgrade,dig`);
    assert.deepEqual(
      items.map(({ type }) => type),
      ["upgrade"],
    );
  });

  it("releases a controlled creature on Esc, with the orders in one place all the while", async (t) => {
    const { page, map, read, step } = await suite.visitWorld(t, {
      ...SHAFT,
      creatures: [{ species: "guard", x: 2, y: 3 }],
    });
    await map.click(2, 3);
    const place = await button(page, "Release").boundingBox();
    await button(page, "Roam").click();
    await until(async () => (await read("/creatures/1")).behaviour === "roam");
    await step(1);
    await see(page, "steps to each cell");
    assert.deepEqual(await button(page, "Release").boundingBox(), place);
    await button(page, "Take control").click();
    await until(async () => (await read("/creatures/1")).state === "controlled");
    await press(page, "Escape");
    await until(async () => (await read("/creatures/1")).state !== "controlled");
  });

  it("gives the ending the focus, and closes it on Esc", async (t) => {
    const { page, step } = await suite.visitWorld(t, RAIDED);
    await step(2000);
    await button(page, "Play again").and(page.locator(":focus")).waitFor();
    await press(page, "Escape");
    await page.getByRole("region", { name: "The ending" }).waitFor({ state: "detached" });
  });

  it("tells once why a stroke ends, keeps the king off the entrance, and sells only what can appear", async (t) => {
    const { page, map, read } = await suite.visitWorld(t, { ...SHAFT, rules: { dig_power: 1 } });
    await map.drag([4, 1], [8, 1]);
    await seeToast(page, "dig power");
    await button(page, "King").click();
    await map.click(4, 0);
    await seeToast(page, "On the entrance");
    await map.click(4, 4);
    await until(async () => (await read("/state")).game.king[1] === 4);
    assert.equal(await page.evaluate(() => window.toasts.size), 2);
    const sold = await page.locator(".upgrades > li").evaluateAll((rows) => rows.map((row) => row.ariaLabel));
    assert.deepEqual(
      ["beetle", "skeleton", "guard", "hound"].map((family) => sold.includes(family)),
      [true, true, false, false],
    );
  });
});

describe("fingers in the viewer", CHROMIUM_ONLY, () => {
  const suite = viewerSuite();

  it("marks with a tap, digs with a second, and digs nothing with a swipe", async (t) => {
    const { page, map, read } = await suite.visitWorld(t, SHAFT, { hasTouch: true });
    const browser = await page.context().newCDPSession(page);
    const swipe = async (...cells) => {
      for (const [index, cell] of cells.entries()) {
        const [x, y] = await map.pixelOf(...cell);
        await browser.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints: [{ x, y }],
        });
      }
      await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe([4, 4], [8, 4]);
    await swipe([5, 1]);
    await see(page.getByRole("tooltip"), "Releases nothing");
    await swipe([5, 1], [7, 1]);
    await button(page, "Dig 3 blocks").waitFor();
    assert.deepEqual(
      (await read("/state")).map.rows,
      SHAFT.map.rows.map((row) => row.replace(/[EK]/, ".")),
    );
    await swipe([7, 1]);
    await seeDigPower(page, 7);
  });

  it("opens on a phone with the goal in view and cells that a finger can hit", async (t) => {
    const { page, read } = await suite.visitWorld(t, "first-raid", PHONE);
    assert.ok(await isInView(page, page.getByText("keep the heroes from dragging the king")));
    const cellAt = async (x) => {
      await stageOf(page).tap({ position: { x, y: 200 } });
      return Number((await page.getByRole("tooltip").textContent()).match(/· (\d+), \d+$/)[1]);
    };
    assert.equal((await cellAt(260)) - (await cellAt(20)), 240 / 24);
    assert.equal((await read()).seq, 0);
    for (const tab of ["Play", "Life", "Log", "Inspect"]) {
      await openTab(page, tab);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, tab);
    }
    await until(async () => (await page.getByRole("tabpanel").boundingBox()).y < 500);
    await button(page, "Slime").click();
    await button(page, "Take control").click();
    await until(() => isInView(page, stageOf(page)));
    await button(page, "Help").click();
    await see(page.getByRole("dialog"), "Tap again");
  });

  it("fits the campaign and the editor across a phone", async (t) => {
    const { page } = await suite.visitWorld(t, "campaign", PHONE);
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    await see(page, "Later forms");
    assert.equal(await width(), PHONE.viewport.width);
    await page.goto(`${suite.server.url}/#edit=`);
    await button(page, "Import").waitFor();
    assert.equal(await width(), PHONE.viewport.width);
  });

  it("shows the whole ending on a phone that lies on its side", async (t) => {
    const { page, step } = await suite.visitWorld(t, RAIDED, { ...PHONE, viewport: { width: 844, height: 340 } });
    await step(2000);
    await seeTick(page, 2000);
    for (const part of [page.getByRole("heading", { name: "The king is taken!" }), button(page, "Look around")])
      assert.ok(await isInView(page, part));
    await button(page, "Look around").tap();
  });
});
