// The game's own screens, from a user's rules as from the built-in ones.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { button, mapOf, ONE_BROWSER, SHAFT, see, viewerSuite, worldIdOf } from "./harness.mjs";

const STILL = { decay_hp: 0, brain: { start: "wait", states: { wait: { do: "idle" } } } };
const does = (...then) => ({ then });
const gives = (status) => does({ op: "give", who: "subject", status });
const HUSBANDRY = {
  ...SHAFT,
  map: { ...SHAFT.map, cells: [{ x: 5, y: 2, nutrient: 20 }] },
  rules: {
    dig_power: 10,
    counters: { score: 0, score_kills: 0, score_style: 0, hardship: 0 },
    statuses: { stout: {}, vast: {}, noble: {} },
    reactions: {
      stout: { on: { type: "change", name: "meals", amount: 3 }, ...gives("stout") },
      vast: {
        on: { type: "eat" },
        when: { subject: { status: "noble", var: { meals: { min: 9 } } } },
        ...gives("vast"),
      },
    },
    species: {
      lizardman: { ...STILL, vars: { meals: 0 } },
      drake: {
        extends: "lizardman",
        family: "lizardman",
        meta: { evolution: { counter: "hardship", at: 5, cause: "woe" } },
      },
      paladin: { extends: "swordsman", defence: 90, resistance: 0, description: "Wears plate." },
    },
  },
  waves: [{ at: 1200, level: 2, party: ["paladin", "mage", "paladin"], repeat: { ticks: 600 } }],
};

const lesson = (name, x) => ({
  ...SHAFT,
  name,
  description: `Dig the block at ${x}, 1.`,
  rules: {
    dig_power: 10,
    counters: { par_seconds: 30 },
    reactions: {
      done: {
        on: { type: "dig" },
        region: [x, 1, 1, 1],
        ...does({ op: "say", text: "Well dug." }, { op: "end", outcome: "dungeon_won" }),
      },
    },
  },
  commands: [
    { at: 0, op: "say", text: "It is beside the shaft." },
    { at: 5, op: "say", text: "Click it." },
  ],
});

describe("the game in the viewer", () => {
  const suite = viewerSuite();
  const region = (page, name) => page.getByRole("region", { name, exact: true });

  it("has a drawing for every species of the living ruleset", async () => {
    const folder = "server/viewer/src/art/sprites";
    const art = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8"));
    const { rules } = await suite.server.ok("POST", "/v1/previews", { ...SHAFT, ruleset: "living" });
    const undrawn = Object.keys(rules.species).filter((name) => !art.join().includes(`  ${name}: \``));
    assert.deepEqual(undrawn, []);
  });

  it("tells of growth, breeding, later forms, the pyramid, the next wave and the score", async (t) => {
    const { world, page, map } = await suite.visitWorld(t, HUSBANDRY);
    const command = (body) => suite.server.ok("POST", `${world.path}/commands`, body);
    await see(page, "Wave 1 in 1:00");
    await see(region(page, "Next wave"), "Wave 1 comes at 1:00, at level 2.");
    await see(region(page, "Next wave"), "Paladin × 2 Use magic Wears plate.");
    await map.hover(5, 2);
    await see(page.getByRole("tooltip"), "Releases a young lizardman");
    await map.click(5, 2);
    await see(region(page, "Food pyramid"), "nothing to eat");
    await command({ op: "spawn", species: "beetle", x: 2, y: 3 });
    await see(region(page, "Food pyramid").getByRole("listitem", { name: "lizardman" }), "short of prey");
    for (const [counter, amount] of Object.entries({ hardship: 2, score_kills: 1200, score_style: 34, score: 1234 }))
      await command({ op: "add", counter, amount });
    await see(region(page, "Later forms"), /Drake by woe\s*2 of 5/);
    await see(page.getByTestId("score"), "1,234");

    await map.click(5, 2);
    await see(page, "Young; stout in 3 meals");
    await see(page, /^No: rests for 1:00 after a birth/);
    await command({ op: "set", id: 1, var: "meals", amount: 3 });
    await see(page, "Stout. Only one that is noble becomes vast");
    await command({ op: "end", outcome: "heroes_won" });
    await see(region(page, "The ending"), /Kills\s*1,200\s*Style\s*34\s*Score\s*1,234/);
  });

  it("warns that what is dug during a wave is startled, and will not grow", ONE_BROWSER, async (t) => {
    const waves = [{ party: ["swordsman"] }];
    const { page, map } = await suite.visitWorld(t, { ...SHAFT, ruleset: "living", map: HUSBANDRY.map, waves });
    await map.hover(5, 2);
    await see(page.getByRole("tooltip"), "It will be startled");
    await map.click(5, 2);
    await see(page.getByRole("tooltip"), "young · startled");
    await map.click(5, 2);
    await see(page, "Young, and does not grow while it is startled");
  });

  it("leads through lessons in order, with their hints, and remembers those that are done", async (t) => {
    await suite.server.ok("PUT", "/v1/scenarios/lesson-0-a", lesson("Right", 5));
    await suite.server.ok("PUT", "/v1/scenarios/lesson-0-b", lesson("Left", 3));
    const page = await suite.visit(t, "/");
    await button(page, "Learn to play").click();
    await see(region(page, "The lesson"), "Dig the block at 5, 1. Par 0:30");
    await see(region(page, "The lesson"), "Click it.");
    await page.reload();
    await button(page, "The hint before").click();
    await see(region(page, "The lesson"), "It is beside the shaft.");
    const first = worldIdOf(page);
    await mapOf(page, { width: 9, height: 7 }).click(5, 1);
    await see(region(page, "The ending"), /Done in \d+:\d\d, \w+ a par of 0:30/);
    await see(region(page, "The ending"), "Well dug.");
    await button(page, "Next lesson").click();
    await see(region(page, "The lesson"), "Dig the block at 3, 1.");
    assert.notEqual(worldIdOf(page), first);

    await page.getByRole("link", { name: "Undercroft: home" }).click();
    const course = region(page, "Learn, then play").getByRole("listitem");
    await see(course.first(), "Done in");
    const titles = await course.evaluateAll((cards) => cards.map((card) => card.ariaLabel));
    assert.deepEqual([...titles.slice(0, 2), ...titles.slice(-2)], ["Right", "Left", "Campaign", "Endless"]);
    assert.equal(await button(page, "Next lesson").getAttribute("title"), "Left");
  });
});
