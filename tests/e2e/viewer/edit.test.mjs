import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  button,
  choose,
  editedText,
  mapOf,
  openTab,
  SHAFT,
  see,
  seeToast,
  seeVerdict,
  viewerSuite,
  worldIdOf,
} from "./harness.mjs";

const REFUSED_INPUT = /status of 400/;

describe("editing in the viewer", () => {
  const suite = viewerSuite();
  const editShaft = (t, name, options) => suite.visitEditor(t, name, SHAFT, options);

  it("paints, places a patrol, then downloads, saves and runs the result", async (t) => {
    const { page, map } = await editShaft(t, "painted");
    await map.drag([5, 3], [7, 3]);
    await button(page, "Bedrock").click();
    await map.drag([0, 0], [2, 0]);
    await button(page, "Undo").click();
    await button(page, "17 nutrient").click();
    await map.click(0, 6);
    await button(page, "King").click();
    await map.click(7, 3);
    await button(page, "Guard").click();
    await map.click(2, 3);
    await button(page, "Route").click();
    await map.click(3, 3);
    await map.click(6, 3);
    await seeVerdict(page, "Valid");

    const file = JSON.parse(await editedText(page));
    assert.deepEqual(file.map, {
      rows: ["####E####", "####.####", "####.####", "##.....K#", "####.####", "####.####", "#########"],
      cells: [{ x: 0, y: 6, nutrient: 17, mana: 0 }],
    });
    assert.deepEqual(JSON.stringify(file.creatures), '[{"species":"guard","x":2,"y":3,"route":[[3,3],[6,3]]}]');

    await button(page, "Save").click();
    await button(page, "Replace it").click();
    await seeToast(page, "Saved as painted");
    assert.deepEqual(await suite.server.ok("GET", "/v1/scenarios/painted"), file);

    await button(page, "Run").click();
    await button(page, "Pause").waitFor();
    const { game, creatures } = await suite.server.ok("GET", `/v1/worlds/${worldIdOf(page)}/state?tick=0`);
    assert.deepEqual([game.king, creatures[0].species], [[7, 3], "guard"]);
  });

  it("shows the server's objection under the rule that it is about", async (t) => {
    const { page } = await editShaft(t, "ruled", { expected: REFUSED_INPUT });
    const { body } = await suite.server.post("/v1/validate", {
      body: { ...SHAFT, rules: { species: { slime: { hp: 0 } } } },
    });
    await openTab(page, "Rules");
    const hp = page.getByLabel("HP", { exact: true });
    await hp.fill("0");
    await see(page.locator(".setting", { has: hp }), body.errors[0].message);
    await hp.fill("19");
    await seeVerdict(page, "Valid");

    await page.reload();
    await button(page, "Run").click();
    await button(page, "Pause").waitFor();
    assert.equal((await suite.server.ok("GET", `/v1/worlds/${worldIdOf(page)}/rules`)).species.slime.hp, 19);
  });

  it("opens a faulty CRLF file, and a click on its mistake selects just that", async (t) => {
    const text = '{\r\n  // by me\r\n  "map": {"rows": ["###", "#.#", "###"]},\r\n  "seed": "four"\r\n}\r\n';
    const page = await suite.visit(t, "/", { expected: REFUSED_INPUT });
    await choose(page, "Choose a file", "mine.json", `\ufeff${text}`);
    await button(page.getByRole("list", { name: "Findings" }), /Line 4 \/seed/).click();
    await page.keyboard.type("4");
    await seeVerdict(page, "Valid, 3 x 3");
    await mapOf(page, { width: 3, height: 3 }).click(0, 1);
    await see(page.getByLabel("Scenario file"), '"..#"');
    assert.equal(await editedText(page), text.replace('"four"', "4").replace("#.#", "..#"));
  });

  it("fetches the text editor only when it is needed, and completes from the schema", async (t) => {
    const text = '{"$schema": "scenario.schema.json", "map": {"rows": ["#.#"]}, "waves": [],\n"seed": 1}';
    const { page } = await suite.visitEditor(t, "completed", text, { expected: REFUSED_INPUT });
    const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.doesNotMatch(String(await fetched()), /text-editor/);
    await openTab(page, "File");
    await page.getByLabel("Scenario file").click();
    for (const key of ["Control+End", "ArrowLeft"]) await page.keyboard.press(key);
    await page.keyboard.type(', "rules": {"wave_rew');
    await page.getByRole("option", { name: "wave_reward" }).click();
    await page.keyboard.type("7");
    await seeVerdict(page, /Valid|warning/);
    assert.deepEqual(JSON.parse(await editedText(page)).rules, { wave_reward: 7 });
  });

  it("has fields for skills, digging tiers and brains, and sets no half number", async (t) => {
    const { page } = await editShaft(t, "deep");
    await openTab(page, "Rules");
    const [species, game] = ["Species", "The game"].map((name) => page.getByRole("region", { name, exact: true }));
    const unfold = async (scope, ...names) => {
      for (const name of names) await scope.locator("summary").getByText(name, { exact: true }).last().click();
    };
    await unfold(species, "Brain", "States", "Drift", "Transitions", "Transitions 1", "When");
    await species.getByLabel("HP at most").fill("3");
    await unfold(game, "Digging", "Mana", "Mana 2");
    await game.getByLabel("At least").fill("12");
    await page.getByLabel("Species to change").selectOption("priest");
    await unfold(species, "Skills", "Heal");
    await species.getByLabel("Power").fill("9");
    await game.getByLabel("Poke HP").pressSequentially("1e");
    await see(game, "not a whole number");
    const text = await editedText(page);
    assert.equal(await game.getByLabel("Poke HP").inputValue(), "1");
    const { rules } = await suite.server.ok("POST", "/v1/previews", text);
    const { slime, priest } = rules.species;
    const { hp_at_most, nutrient_at_least } = slime.brain.states.drift.transitions[0].when;
    assert.deepEqual([hp_at_most, nutrient_at_least, priest.skills.heal.power], [3, 2, 9]);
    assert.deepEqual(
      rules.digging.mana.map(({ at_least }) => at_least),
      [1, 12, 17],
    );
  });

  it("shows a file's own species and keys, in any letter case, and keeps its soil on a new map", async (t) => {
    const scenario = {
      Ruleset: "none",
      MAP: { Rows: ["#.#"], Fertile_Percent: 40 },
      Rules: { Species: { mole: { HP: 33 } } },
    };
    const { page } = await suite.visitEditor(t, "cased", scenario);
    await openTab(page, "Rules");
    const hp = page.getByLabel("HP", { exact: true });
    assert.equal(await hp.inputValue(), "33");
    await hp.fill("34");
    await openTab(page, "Setup");
    await page.getByLabel("Height").fill("5");
    await button(page, "Replace the map").click();
    const { MAP, Rules } = JSON.parse(await editedText(page));
    assert.deepEqual([MAP.fertile_percent, Rules], [40, { Species: { mole: { HP: 34 } } }]);
  });

  it("opens a valid file, and a world with its commands", async (t) => {
    const { page, map } = await suite.visitWorld(t, SHAFT);
    await map.click(5, 1);
    await see(page.getByTestId("dig-power"), / 9$/);
    await button(page, "Edit").click();
    await seeVerdict(page, "Valid, 9 x 7");
    const { commands, expect } = JSON.parse(await editedText(page));
    assert.deepEqual([commands.map(({ op }) => op), expect], [["dig"], undefined]);
    await choose(page, "Open", "other.json", '{"map": {"rows": ["#.#"]}}');
    await seeVerdict(page, "Valid, 3 x 1");
  });

  it("keeps every comment of a saved scenario, through every kind of edit", async (t) => {
    const text = `{
  "map": {
    "rows": ["#E###", "#...#", /* south */ "#####"],
    "cells": [
      {"x": 0, "y": 2, /* rich */ "nutrient": 12} // corner
    ]
  },
  "seed": 4, // lucky
  "creatures": [
    // sentry
    {"species": "guard", "x": 1, "y": 1, "route": [[1, 1] /* post */]},
    {"species": "slime", /* doomed */ "x": 2, "y": 1} // last
  ],
  "waves": [
    {"at": 100, "party": ["mage", /* leader */ "swordsman"]}, // easy
    {"at": 200, /* dropped */ "party": ["mage"]}
    // more to come
  ]
}
`;
    const commentsOf = (source) => source.match(/\/\/.*|\/\*.*?\*\//g);
    await suite.server.ok("PUT", "/v1/scenarios/noted", text);
    const page = await suite.visit(t, "/#edit=noted");
    await seeVerdict(page, "Valid, 5 x 3");
    const map = mapOf(page, { width: 5, height: 3 });
    const strokes = [
      ["Soil", 0, 2],
      ["17 nutrient", 4, 2],
      ["Beetle", 3, 1],
      ["Remove", 2, 1],
      ["Route", 1, 1],
      ["Route", 2, 1],
    ];
    for (const [swatch, x, y] of strokes) {
      await button(page, swatch).click();
      await map.click(x, y);
    }
    await openTab(page, "Setup");
    await page.getByLabel("Seed").fill("");
    await button(page, "Add a wave").click();
    await button(page, "Remove wave 2").click();
    await page.getByLabel("Level of wave 2").fill("3");
    await page.getByTitle("Remove this mage").first().click();
    await page.getByLabel("Add a hero to wave 1").selectOption("priest");
    const saved = async () => {
      const source = await editedText(page);
      assert.deepEqual(commentsOf(source), commentsOf(text));
      await suite.server.ok("PUT", "/v1/scenarios/noted-again", source);
      return suite.server.ok("GET", "/v1/scenarios/noted-again");
    };
    const route = [1, 2].map((x) => [x, 1]);
    assert.deepEqual(await saved(), {
      map: { rows: ["#E###", "#...#", "#####"], cells: [{ x: 4, y: 2, nutrient: 17, mana: 0 }] },
      creatures: [
        { species: "guard", x: 1, y: 1, route },
        { species: "beetle", x: 3, y: 1 },
      ],
      waves: [
        { at: 100, party: ["swordsman", "priest"] },
        { at: 2000, party: ["mage"], level: 3 },
      ],
    });

    await button(page, "Replace the map").click();
    const { map: fresh, creatures } = await saved();
    assert.deepEqual([fresh, creatures], [{ generate: { kind: "solid", width: 5, height: 3 } }, []]);
  });

  it("imports a level, asking for what it cannot tell", async (t) => {
    const layer = (name, data) => ({ type: "tilelayer", name, width: 3, height: 1, data });
    const size = { width: 3, height: 1, tilewidth: 8, tileheight: 8 };
    const level = { orientation: "orthogonal", ...size, layers: [layer("Floor", [1, 1, 1]), layer("Rock", [0, 0, 1])] };
    const page = await suite.visit(t, "/", { expected: REFUSED_INPUT });
    await choose(page, "Choose a file", "cellar.tmj", JSON.stringify(level));
    await see(page.getByRole("dialog"), 'with "walls": Floor, Rock');
    await page.getByLabel("Walls").fill("Rock");
    await page.keyboard.press("Enter");
    await see(page.getByRole("list", { name: "Notes" }), "left out the layer Floor");
    await button(page, "Open in the editor").click();
    await seeVerdict(page, /Valid, 3 x 1/);
    assert.deepEqual(JSON.parse(await editedText(page)), { name: "cellar", map: { rows: ["..#"] } });

    await button(page, "Import").click();
    await page.getByLabel("Level files").setInputFiles("tests/levels/vault.tmx");
    await button(page, "Open in the editor").click();
    await page.getByRole("heading", { name: "vault" }).waitFor();
  });

  it("says what is wrong with a file that it cannot open", async (t) => {
    const world = await suite.server.createWorld(SHAFT);
    const { bytes } = await suite.server.get(`${world.path}/recording`);
    const page = await suite.visit(t, "/", { expected: REFUSED_INPUT });
    const files = [
      ["old.json", Buffer.from(JSON.stringify({ ...SHAFT, name: "Café" }), "latin1"), "is not UTF-8"],
      ["cat.png", Buffer.from("89504e470d0a1a0a0000", "hex"), "is neither a scenario nor a recording"],
      ["cut.ucr", bytes.subarray(0, -20), "cannot be opened"],
    ];
    for (const [name, contents, cause] of files) {
      await choose(page, "Choose a file", name, contents);
      await seeToast(page, `"${name}" ${cause}`);
    }
    assert.match(await page.evaluate(() => [...window.toasts].at(-1)), /cut short$/);
  });

  it("makes a generated map with two waves, and paints on it", async (t) => {
    const page = await suite.visit(t, "/");
    await page.getByRole("link", { name: "Build your own" }).click();
    await seeVerdict(page, "Valid");
    await openTab(page, "Setup");
    await page.getByLabel("Repeat for ever").fill("900");
    await button(page, "Add a wave").click();
    await page.getByLabel("Add a hero to wave 2").selectOption("priest");
    const { ruleset, waves } = JSON.parse(await editedText(page));
    assert.deepEqual([ruleset, waves[0].repeat, waves[1].repeat], ["living", undefined, { ticks: 900 }]);
    await page.getByLabel("Repeat for ever").fill("");
    await page.getByLabel("Kind").selectOption("open");
    await page.getByLabel("Width").fill("9");
    await page.getByLabel("Height").fill("7");
    await button(page, "Replace the map").click();
    await seeVerdict(page, "Valid, 9 x 7");
    await openTab(page, "Paint");
    await button(page, "Crawlway").click();
    await mapOf(page, { width: 9, height: 7 }).click(2, 2);
    await button(page, "Run").click();
    await see(page, "Wave 1 of 2");
    assert.equal((await suite.server.ok("GET", `/v1/worlds/${worldIdOf(page)}/state?tick=0`)).map.rows[2][2], "_");
  });
});
