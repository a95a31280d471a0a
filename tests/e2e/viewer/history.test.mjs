// The panels show the tick on screen, and the story of a long run can be found.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { until } from "../support/wait.mjs";
import {
  button,
  downloadedBy,
  openTab,
  SHAFT,
  see,
  seeDigPower,
  seeTick,
  seeToast,
  stageOf,
  viewerSuite,
  worldIdOf,
} from "./harness.mjs";

const STILL = { do: "idle" };
/** Two families that starve, at ticks 100 and 400. */
const FAMINE = {
  map: { rows: ["#####", "#...#", "#####"] },
  rules: {
    species: {
      mite: { hp: 5, brain: { states: { still: STILL } } },
      mole: { hp: 20, brain: { states: { still: STILL } } },
    },
  },
  creatures: [
    { species: "mite", x: 1, y: 1 },
    { species: "mole", x: 3, y: 1 },
  ],
};

describe("time in the viewer", () => {
  const suite = viewerSuite();
  const rowsOf = (page) => page.getByRole("list", { name: "Events" }).getByRole("listitem");
  const tickOf = async (page) => Number((await page.getByTestId("tick").textContent()).replace(/\D/g, ""));

  it("tells of an absent creature only what had happened by the tick on screen", async (t) => {
    const commands = [{ at: 50, op: "spawn", species: "mite", x: 2, y: 1 }];
    const { page, map, step } = await suite.visitWorld(t, { ...FAMINE, commands }, { expected: /status of 404/ });
    await step(60);
    await seeTick(page, 60);
    await map.click(2, 1);
    await see(page, "Mite #3");
    await step(200);
    await see(page, "Mite #3 dies: starved");
    await page.getByLabel("Timeline").fill("10");
    await seeTick(page, 10);
    assert.match(
      await page.getByRole("tabpanel").textContent(),
      /^Creature #3 is not in the world at this tick.Deselect$/,
    );
    await page.getByLabel("Timeline").fill("200");
    await page.waitForURL(/tick=200/);
    await page.reload();
    await button(page, "See its last moment").click();
    await see(page, "1/5 HP");
  });

  it("keeps every row of the Log through a reload, pages back to the start, and goes to a row's tick", async (t) => {
    const commands = Array.from({ length: 90 }, (_, index) => ({ at: 5000 + index, op: "place_king", x: 4, y: 4 }));
    const { page, map, step } = await suite.visitWorld(t, { ...SHAFT, commands });
    await step(7);
    await map.click(5, 1);
    await map.click(6, 1);
    await seeDigPower(page, 8);
    await page.reload();
    await openTab(page, "Log");
    await see(page, "The block at 6, 1");
    await map.click(7, 1);
    await see(page, "The block at 7, 1");
    assert.equal(await rowsOf(page).count(), 3);

    await step(20_000);
    await page.reload();
    await openTab(page, "Log");
    await button(page, "Life").click();
    await see(page, "The king moves");
    assert.equal(await rowsOf(page).count(), 80);
    await button(page, "Older").click();
    await button(page, "The block at 5, 1 is dug").click();
    await seeTick(page, 7);
  });

  it("finds two extinctions in a long run, on the timeline and in the chart", async (t) => {
    const { page, step } = await suite.visitWorld(t, FAMINE);
    await step(100_000);
    await openTab(page, "Life");
    await see(page, "The last family dies out at 0:20");
    const plot = page.locator(".u-over");
    const { x, y, width } = await plot.boundingBox();
    await plot.hover({ position: { x: width / 2, y: 20 } });
    await see(page.getByRole("list", { name: "Families" }), "Mite 0");
    await see(page.getByRole("list", { name: "Families" }), "Mole 1");
    await page.mouse.click(x + width / 2, y + 20);
    await until(async () => Math.abs((await tickOf(page)) - 220) < 10);

    const timeline = page.getByLabel("Timeline");
    await button(page, /mite family dies out at 0:05 The mole family dies out at 0:20/).click();
    await button(page, /^The mite family dies out at 0:05$/).click();
    await seeTick(page, 100);
    await timeline.hover();
    await see(page.getByRole("tooltip"), /tick 4[45]\d/);
    await button(page, "Show all the time").click();
    await see(page, "The last family dies out at 0:20");
    await page.mouse.move(x + 10, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 20, { steps: 3 });
    await page.mouse.up();
    await until(async () => Number(await timeline.getAttribute("max")) < 240);
    await seeTick(page, 100);

    await openTab(page, "Log");
    await button(page, "Mite #1 dies: starved").click();
    await see(page, "1/5 HP");
  });

  it("explains a fork's past by the rules that held then", async (t) => {
    const brainWith = (after_ticks) => ({
      brain: { start: "still", states: { still: { ...STILL, transitions: [{ when: { after_ticks }, to: "still" }] } } },
    });
    const world = await suite.server.createWorld({ ...FAMINE, rules: { species: { mite: {}, mole: brainWith(500) } } });
    await suite.server.ok("POST", `${world.path}/step`, { ticks: 50 });
    const fork = await suite.server.ok("POST", `${world.path}/fork`, { rules: { species: { mole: brainWith(900) } } });
    const page = await suite.visit(t, `/#world=${fork.id}&tick=20&creature=2`);
    await see(page, "if after ticks 500");
    await button(page, "Back to now").click();
    await see(page, "if after ticks 900");
  });

  it("names a fork, shows its parent and patch, charts it against that parent, and renames it", async (t) => {
    const { world, page, step } = await suite.visitWorld(t, { ...FAMINE, name: "Famine" });
    await step(300);
    await seeTick(page, 300);
    await page.getByLabel("Timeline").fill("50");
    await seeTick(page, 50);
    await button(page, "Fork here").click();
    await page.getByLabel("Rules to change").fill('{"species": {"mite": {"decay_hp": 0}}}');
    await button(page, "Fork").click();
    await page.getByRole("heading", { name: "Famine, forked at 0:02" }).waitFor();
    await see(page.getByRole("region", { name: "Forked" }), /From Famine at 0:02, tick 50/);
    await see(page.getByRole("region", { name: "Forked" }), '"decay_hp": 0');
    const id = worldIdOf(page);
    await suite.server.ok("POST", `/v1/worlds/${id}/step`, { ticks: 250 });
    await seeTick(page, 300);
    await openTab(page, "Life");
    await button(page, "Compare with its parent").click();
    await until(async () => {
      await page.locator(".u-over").hover();
      return (await page.getByRole("list", { name: "Families" }).textContent()).includes("Mite 1 (parent 0)");
    });

    await page.getByRole("link", { name: "Undercroft: home" }).click();
    await see(page, `fork of ${world.id} at 0:02, patched`);
    await button(page, `Rename world ${id}`).click();
    await page.keyboard.type("Plenty");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Plenty" }).waitFor();
  });

  it("points the camera of a link at where its creature was then", async (t) => {
    const world = await suite.server.createWorld({
      map: { generate: { kind: "open", width: 600, height: 30 } },
      rules: { species: { guard: { step_ticks: 1 } } },
      creatures: [{ species: "guard", x: 20, y: 15 }],
      commands: [{ at: 10, op: "order", id: 1, state: "run", direction: "right" }],
    });
    await suite.server.ok("POST", `${world.path}/step`, { ticks: 500 });
    const page = await suite.visit(t, `/#world=${world.id}&tick=5&creature=1`);
    await see(page, "Guard #1");
    await until(async () => {
      await stageOf(page).hover();
      await page.mouse.move(460, 300);
      return Math.abs((await page.getByRole("tooltip").textContent()).match(/· (\d+),/)[1] - 20) < 20;
    });
  });

  it("says that a saved test ends at the outcome", async (t) => {
    const { page, step } = await suite.visitWorld(t, { ...SHAFT, waves: [{ at: 1, party: ["swordsman"] }] });
    await step(2000);
    await button(page, "Look around").click();
    const { ticks } = JSON.parse((await downloadedBy(page, button(page, "Save as test"))).bytes);
    await seeToast(page, `tick ${ticks}, where the game was decided`);
  });

  it("searches the worlds at home, and comes back to the same list", async (t) => {
    for (const name of ["Needle", "Hay"]) await suite.server.createWorld({ ...SHAFT, name });
    const page = await suite.visit(t, "/");
    const rows = page.getByRole("region", { name: "Your worlds" }).getByRole("listitem");
    await page.getByLabel("Search worlds").fill("need");
    await rows.locator("canvas[aria-busy=false]").first().waitFor();
    await rows.getByRole("link").click();
    await seeTick(page, 0);
    await page.evaluate(() => history.back());
    await see(rows, "Needle");
    assert.equal(await rows.count(), 1);
  });
});
