// The lab says only what its counts show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { output, refusal, runProgram, writeScratch } from "../support/program.mjs";
import { newFolder, pasture, read } from "./support.mjs";

const explain = async (...args) => JSON.parse(await output("explain", ...args, "--json"));
const quick = ["--lever-seeds", "0"];
const familyIn = ({ families }, name) => families.find(({ family }) => family === name);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

// Guards live on; lizardmen starve.
const barracks = writeScratch({
  ticks: 300,
  map: { rows: ["#.....#"] },
  rules: { species: { lizardman: { decay_hp: 60 } } },
  creatures: [{ species: "guard" }, { species: "hound" }, { species: "lizardman", count: 2 }],
});

test("a family that one setting lacks still counts in the others", async () => {
  for (const counts of ["0,8", "8,0"]) {
    const out = newFolder();
    const text = await output(
      "sweep",
      barracks,
      "--seeds",
      "1..4",
      "--vary",
      `creatures.2.count=${counts}`,
      "--out",
      out,
    );
    assert.match(text, /every family survives/);
    assert.match(text, /^ +0 +100% /m);
    assert.match(text, /^ +8 +0% /m);
    assert.match(read(out, "report.html"), /not there at the start/);
    assert.doesNotMatch(read(out, "report.html"), /\bnan\b/i);
  }
  const { stdout } = await runProgram([
    "compare",
    barracks,
    barracks,
    "--set-a",
    "creatures.2.count=0",
    "--seeds",
    "1..9",
  ]);
  assert.match(stdout, /every family survives +100% +0% /);
  assert.doesNotMatch(stdout, /lizardman survives/);
});

test("settings that tie are called a tie, and none is named the best", async () => {
  const out = newFolder();
  const vary = ["--vary", "rules.species.lizardman.decay_hp=0..2,60"];
  assert.match(await output("sweep", barracks, "--seeds", "1..9", ...vary, "--out", out), /3 of the 4 settings tie/);
  assert.match(read(out, "report.html"), /at best<\/h3>(?:(?!<code>).)*A tie of 3 settings/);
  const all = await output("sweep", barracks, "--seeds", "1", "--vary", "rules.poke_hp=1,2", "--out", newFolder());
  assert.match(all, /All 2 settings tie/);
});

test("figures from runs whose commands were refused say so", async () => {
  const dig = ["--set", 'commands=[{"op":"dig","x":3,"y":0}]', "--seeds", "1..9"];
  const out = newFolder();
  assert.match(await output("sweep", barracks, ...dig, "--out", out), /Commands were refused in 9 of 9 runs/);
  assert.match(read(out, "report.html"), /Commands were refused in 9 of 9 runs/);
  assert.match(await output("compare", barracks, barracks, ...dig), /refused in 9 of 9 runs of B/);
  assert.doesNotMatch(await output("sweep", barracks, "--seeds", "1", "--out", newFolder()), /refused/);
});

test("compare refuses seeds that are too few to show anything", async () => {
  const both = ["compare", "wolf-sheep-small", ...pasture, "--set-b", "rules.species.wolf.meal_hp=0", "--seeds"];
  assert.match(await refusal(...both, "200"), /1 seed can show nothing.*give 1\.\.200/);
  assert.match(await refusal(...both, "1..5"), /5 seeds can show nothing/);
  assert.match(await refusal(...both, "1..6"), /it takes 8 for the 4 measures/);
  assert.equal((await runProgram([...both, "1..8"])).status, 1);
});

test("tune runs as many fresh seeds as proof takes, and says what it could not prove", async () => {
  const block = (least) => ({
    ticks: 0,
    map: { rows: ["#"], nutrient: [0, 15] },
    expect: [{ metric: "nutrient.soil", min: least }],
  });
  const tune = (least, ...args) =>
    runProgram(["tune", writeScratch(block(least)), "--vary", "rules.poke_hp=1..30", ...args]);
  const sure = JSON.parse((await tune(0, "--confirm-seeds", "5", "--json")).stdout);
  assert.ok(sure.found && sure.seeds > 70 && sure.goals[0].proven, JSON.stringify(sure));
  const near = await tune(1, "--search-seeds", "2");
  assert.equal(near.status, 1);
  assert.match(near.stdout, /missed|not proven/);
});

const colony = {
  ticks: 20000,
  map: {
    rows: [
      "####E####",
      "####.####",
      "#.......#",
      "##.######",
      "##.######",
      "#.......#",
      "######.##",
      "######.##",
      "#.......#",
      "##K######",
      "#########",
    ],
    nutrient: [1, 5],
  },
  creatures: [{ species: "slime", count: 15, nutrient: 1 }],
  waves: [{ at: 12000, level: 10, party: ["swordsman", "swordsman", "mage", "mage", "warrior", "warrior"] }],
};

test("explain dates a collapse from its final decline", async () => {
  const slime = familyIn(await explain(writeScratch(colony), ...quick), "slime");
  assert.equal(slime.diagnosis.cause, "killed");
  assert.ok(slime.peak_tick < 2000 && slime.from_tick >= 12000, JSON.stringify(slime));
});

test("explain names a leak, and gives each extinction one time", async () => {
  const map = { generate: { kind: "caves", width: 61, height: 41 }, nutrient: [1, 5], fertile_percent: 70 };
  const creatures = [
    { species: "slime", count: 300, nutrient: 1 },
    { species: "beetle", count: 30 },
    { species: "lizardman", count: 6 },
  ];
  const file = writeScratch({ ticks: 40000, map, creatures });
  const account = await explain(file, ...quick);
  assert.match(account.findings[0], /^The nutrient leaks\. By \d+:\d\d, .* had been lost/);
  assert.equal(familyIn(account, "slime").diagnosis.cause, "leak");
  const text = (await output("explain", "broken-garden", "--ticks", "13000", ...quick)).replaceAll("\n", " ");
  assert.equal(text.match(/beetle fell from \d+ to 0 by (\d+:\d\d)/)[1], text.match(/beetle died out at (\S+)/)[1]);
});

test("explain sees meals that heal nothing, and a brain that never breeds", async () => {
  const mite = { decay_hp: 0, breeding: { rest_ticks: 100 }, brain: { states: { live: { do: "graze" } } } };
  const cat = { hp: 30, eats: ["mite"], brain: { states: { live: { do: "hunt" } } } };
  const creatures = [
    { species: "mite", count: 30 },
    { species: "cat", count: 5 },
  ];
  const map = { generate: { kind: "open", width: 12, height: 12 } };
  const account = await explain(writeScratch({ ticks: 2000, map, rules: { species: { mite, cat } }, creatures }));
  assert.match(familyIn(account, "cat").diagnosis.words, /its meals heal nothing/);
  assert.match(familyIn(account, "mite").breeding, /nothing made it try/);
  assert.equal(familyIn(account, "cat").diagnosis.levers[0], "rules.species.cat.meal_hp=0");
});

test("explain's words keep to its tables in a played game, whose waves it accounts for", async () => {
  const game = "scenarios/regression/campaign/bot-1.json";
  const { families, waves } = await explain(game, ...quick);
  for (const { family, diagnosis, breeding, blocked, births_by, ...counts } of families) {
    const change = counts.births - sum(Object.values(counts.deaths)) - counts.turned;
    assert.equal(counts.from_population + change, counts.to_population, family);
    if (/rival/.test(diagnosis?.words + breeding)) assert.ok(blocked.crowded > 0, family);
    assert.doesNotMatch(diagnosis?.words ?? "", /(witch|dragon) boomed/);
  }
  const blows = (await output("run", game, "--events", "-")).split("\n").filter((line) => line.includes('"attack"'));
  const sides = waves.flatMap((wave) => [...Object.values(wave.heroes), ...Object.values(wave.defenders)]);
  const total = sum(blows.map((line) => JSON.parse(line).amount));
  assert.deepEqual([sum(sides.map((each) => each.dealt_hp)), sum(sides.map((each) => each.taken_hp))], [total, total]);
  assert.deepEqual(
    waves.map(({ result }) => result),
    Array(8).fill("beaten"),
  );
  assert.equal(waves[1].fallen.length, 2);
});

test("explain says why a game was lost, and its first lever wins it", async () => {
  const file = writeScratch({
    ticks: 2000,
    map: { rows: ["E.....K"] },
    creatures: [{ species: "guard", x: 3, y: 0 }],
    waves: [{ party: ["swordsman"], level: 2 }],
  });
  const { findings, levers } = await explain(file);
  assert.match(
    findings[0],
    /lost in wave 1.*swordsman took the king at tick 260.*came later, 1 struck a blow and 1 fell/,
  );
  assert.deepEqual([levers.unchanged.at(-1).saved, levers.best[0].effects.at(-1).saved], [0, 8]);
  assert.match(await output("run", file, "--set", levers.best[0].set), /dungeon_won/);
  assert.deepEqual((await explain(file, "--jobs", "5")).levers, levers);
});

test("explain --seeds counts the causes", async () => {
  const { tally, seed } = await explain(barracks, "--seeds", "5..7", ...quick);
  assert.deepEqual([seed, tally.causes.guard, tally.causes.lizardman], [5, { survived: 3 }, { food_lost: 3 }]);
});
