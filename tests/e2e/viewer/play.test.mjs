import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { until } from "../support/wait.mjs";
import {
  button,
  CHROMIUM_ONLY,
  ONE_BROWSER,
  openTab,
  SHAFT,
  see,
  seeDigPower,
  seeTick,
  seeToast,
  viewerSuite,
  worldIdOf,
} from "./harness.mjs";

describe("playing in the viewer", () => {
  const suite = viewerSuite();

  it("wins a wave by clicking", async (t) => {
    const { page, map, read } = await suite.visitWorld(t, {
      ...SHAFT,
      map: { ...SHAFT.map, cells: [{ x: 5, y: 2, nutrient: 20 }] },
      rules: {
        dig_power: 30,
        upgrade_cost: 20,
        species: {
          swordsman: { hp: 20, max_hp: 20, attack: 1, defence: 0 },
          lizardman: { attack: 50, brain: { start: "wait", states: { wait: { do: "idle" } } } },
        },
      },
    });
    await map.hover(5, 2);
    await see(page.getByRole("tooltip"), "Releases a lizardman");
    await map.click(5, 2);
    await seeDigPower(page, 29);
    await map.drag([4, 4], [7, 4]);
    await seeDigPower(page, 26);
    await button(page, "King").click();
    await map.click(7, 4);
    await button(page.getByRole("listitem", { name: "lizardman" }), "Buy for 20").click();
    await seeDigPower(page, 6);
    await button(page, "Call wave").click();
    await see(page, /Wave 1 of 1$/);
    await page.getByLabel("Speed").selectOption("4");
    await button(page, "Run").click();
    await see(page.getByRole("region", { name: "The ending" }), "The dungeon holds!");

    const { game, metrics, map: ground } = await read("/state");
    assert.equal(ground.rows[4], "####....#");
    assert.deepEqual(game.king, [7, 4]);
    assert.equal(metrics["deaths.swordsman.slain"], 1);
  });

  it("shows the party, the dragged king and a loss", async (t) => {
    const { world, page, read, step } = await suite.visitWorld(t, {
      ...SHAFT,
      waves: [{ at: 5000, party: ["swordsman"] }],
    });
    // So much history that its replay cannot end by itself while the test waits.
    await step(5000);
    while ((await read("/state")).game.carrier === 0) await step(10);
    await see(page, "They have the king!");
    await button(page.getByRole("list", { name: "The party" }), /^Swordsman, \d+ of \d+ HP/).waitFor();
    await step(2000);
    await see(page.getByRole("region", { name: "The ending" }), "The king is taken!");
    await button(page, "Watch the replay").click();
    await see(page, /Looking back at (?!0:00)/);
    await button(page, "Back to now").click();
    await button(page, "Play again").click();
    await until(() => worldIdOf(page) !== world.id);
    await button(page, "Pause").waitFor();
  });

  it("says why a command is refused, and pokes", async (t) => {
    const scenario = {
      ...SHAFT,
      creatures: [{ species: "beetle", x: 2, y: 3, hp: 40 }],
      rules: { dig_power: 1, poke_hp: 7 },
    };
    const { world, page, map, read } = await suite.visitWorld(t, scenario);
    const refusal = await suite.server.post(`${world.path}/commands`, { body: { op: "dig", x: 8, y: 1 } });
    await map.click(8, 1);
    await seeToast(page, refusal.body.detail.slice(1));
    await button(page, "Poke").click();
    await map.click(2, 3);
    await until(async () => (await read("/creatures/1")).hp === 33);
  });

  it("can be played with the keyboard alone", async (t) => {
    const { page, read } = await suite.visitWorld(t, SHAFT);
    for (const key of ["ArrowRight", "ArrowRight", "Enter", "Shift+ArrowRight", "Shift+ArrowDown"])
      await page.keyboard.press(key);
    await seeDigPower(page, 7);
    await page.keyboard.press(".");
    await seeTick(page, 1);
    await page.keyboard.press("Space");
    await button(page, "Pause").waitFor();
    assert.deepEqual((await read("/state")).map.rows.slice(3, 5), ["##.....##", "####.#.##"]);
  });

  it("zooms about the fingers with a pinch, which digs nothing", CHROMIUM_ONLY, async (t) => {
    const { page, map, read } = await suite.visitWorld(t, SHAFT, { hasTouch: true });
    const browser = await page.context().newCDPSession(page);
    const [x, y] = await map.pixelOf(5, 3);
    const touch = (type, ...offsets) =>
      browser.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((offset, id) => ({ id, x: x + offset, y })),
      });
    await touch("touchStart", -50, 50);
    for (const apart of [60, 80, 100]) await touch("touchMove", -apart, apart);
    await touch("touchEnd");
    // Cells are twice as large, so what was two cells from the middle of the pinch is now one.
    await map.hover(3, 3);
    await see(page.getByRole("tooltip"), "· 4, 3");
    await map.hover(5, 1);
    await see(page.getByRole("tooltip"), "· 5, 2");
    await map.click(5, 1);
    await seeDigPower(page, 9);
    assert.deepEqual((await read("/state")).map.rows.slice(2, 4), ["####..###", "##...####"]);
  });

  it("starts first-raid with one click, and pauses it", async (t) => {
    const page = await suite.visit(t, "/");
    await button(page, "Watch a raid").click();
    await see(page.getByTestId("tick"), /tick [1-9]/);
    await button(page, "Pause").click();
    await button(page, "Run").waitFor();
    const { tick, running } = await suite.server.ok("GET", `/v1/worlds/${worldIdOf(page)}`);
    assert.equal(running, false);
    await seeTick(page, tick);
    const id = worldIdOf(page);
    await page.getByRole("link", { name: "Undercroft: home" }).click();
    await see(page.getByRole("region", { name: "Your worlds" }).getByRole("listitem").first(), id);
  });

  it("pauses a game whose player has left, and lets a world with no waves run on", ONE_BROWSER, async (t) => {
    const playAndLeave = async (title) => {
      const page = await suite.visit(t, "/");
      await button(page.getByRole("listitem", { name: title, exact: true }), "Play").click();
      await button(page, "Pause").waitFor();
      const id = worldIdOf(page);
      await page.goto("about:blank");
      return () => suite.server.ok("GET", `/v1/worlds/${id}`);
    };
    const [garden, campaign] = [await playAndLeave("Garden"), await playAndLeave("Campaign")];
    await until(async () => !(await campaign()).running);
    assert.equal((await garden()).running, true);
    const page = await suite.visit(t, `/#world=${(await campaign()).id}`);
    await see(page, "The game paused while nobody was playing");
    await button(page, "Run").click();
    await button(page, "Pause").waitFor();
    await suite.server.ok("DELETE", `/v1/worlds/${(await garden()).id}`);
  });

  it("tells first-raid's story within a minute", ONE_BROWSER, async (t) => {
    const { page, read, step } = await suite.visitWorld(t, "first-raid");
    await openTab(page, "Log");
    await button(page, "Fights").click();
    const log = page.getByRole("list", { name: "Events" });
    const story = { eats: false, splits: false };
    for (let tick = 60; tick <= 1200; tick += 60) {
      await step(60);
      await seeTick(page, tick);
      const { heroes } = (await read("/state")).game;
      story.splits ||= heroes.some(({ x, y }) => Math.abs(x - heroes[0].x) + Math.abs(y - heroes[0].y) > 5);
      story.eats ||= (await log.textContent()).includes(" eats ");
    }
    assert.deepEqual(story, { eats: true, splits: true });
    const work = await read("/events?types=exchange");
    assert.ok(work.items.some(({ species }) => species === "slime"));
    await button(page, /^Wave 1 enters at/).waitFor();
  });
});
