// `explain`, `compare` and `tune`, starting with a short form of the walk through docs/balancing.md.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { parse } from "jsonc-parser";
import { output, refusal, runProgram, writeScratch } from "../support/program.mjs";
import { newFolder, pasture, rowsIn, sweep } from "./support.mjs";

async function json(...args) {
  const { status, stdout, stderr } = await runProgram([...args, "--json"]);
  assert.ok(status < 2, stderr);
  return { status, ...JSON.parse(stdout) };
}

const set = (...assignments) => assignments.flatMap((each) => ["--set", each]);
const wolf = "rules.species.wolf";

test("the broken garden collapses, explain says why, and tune mends it", async () => {
  const garden = ["broken-garden", "--ticks", "20000"];
  const survivors = async (...args) =>
    rowsIn(await sweep(...args)).filter((row) =>
      ["slime", "beetle", "lizardman"].every((name) => row[`family.${name}`] > 0),
    );
  assert.ok((await survivors(...garden, "--seeds", "1..10")).length <= 2);

  const { families } = await json("explain", ...garden, "--lever-seeds", "1");
  const { diagnosis } = families.find(({ family }) => family === "beetle");
  assert.match(families[0].diagnosis.words, /beetle boomed/);
  const territory = "rules.species.beetle.breeding.territory_cells";
  assert.equal(diagnosis.cause, "overshoot");
  assert.match(diagnosis.words, /no territory/);
  assert.equal(diagnosis.levers[0], `${territory}=0`);

  const mended = newFolder();
  const effort = ["--candidates", "5", "--search-seeds", "6", "--confirm-seeds", "10", "--percent", "70"];
  const tuning = await json("tune", ...garden, "--vary", `${territory}=0..12:3`, ...effort, "--out", mended);
  assert.ok(tuning.found && tuning.dropped > 0 && tuning.first_seed > 6, JSON.stringify(tuning));
  assert.ok(tuning.patch.rules.species.beetle.breeding.territory_cells > 0);
  assert.ok((await survivors(mended, "--seeds", "501..510")).length >= 9);
});

test("explain's counts are the run's own", async () => {
  const { metrics } = await json("run", ...pasture);
  const { hash, families } = await json("explain", ...pasture);
  const [sheep] = families;
  assert.equal(hash, metrics.hash);
  assert.deepEqual(
    [sheep.fate, sheep.births, sheep.deaths.starved, sheep.eaten_by.wolf, sheep.to_population],
    [
      "survived",
      ...["births.sheep", "deaths.sheep.starved", "meals.wolf", "family.sheep"].map((name) => metrics[name]),
    ],
  );
  assert.match(await output("explain", ...pasture), /no family collapsed/);
});

test("explain tells causes apart, and gives the very tick", async () => {
  const long = ["wolf-sheep-small", "--ticks", "300"];
  const glut = set("creatures.1.count=3000", `${wolf}.breeding=null`);
  const room = { ticks: 9000, map: { rows: ["#######", "#.....#", "#######"] } };
  const alone = (species) => [writeScratch({ ...room, creatures: [{ species, count: 3 }] })];
  const cases = [
    [[...long, ...set(`${wolf}.meal_hp=100`)], "wolf", "underfed", /with food about/],
    [[...long, ...set("rules.regrow_ticks=5000", "creatures.1.count=1")], "sheep", "barren", /lichen/],
    [[...long, ...glut], "sheep", "eaten", /wolf ate \d+/],
    [[...long, ...glut], "wolf", "overshoot", /ate up its food/],
    [alone("slime"), "slime", "barren", /100% of the blocks were empty/],
    [alone("lizardman"), "lizardman", "food_lost", /nothing that it eats.*nest/],
  ];
  for (const [args, name, cause, words] of cases) {
    const { fate, to_tick, diagnosis } = (await json("explain", ...args, "--lever-seeds", "1")).families.find(
      ({ family }) => family === name,
    );
    assert.deepEqual([fate, diagnosis.cause], ["extinct", cause], diagnosis.words);
    assert.match(diagnosis.words, words);
    const rows = (await output("run", ...args, "--csv", "-", "--every", "1", "--seed", "1"))
      .split("\n")
      .map((line) => line.split(","));
    assert.equal(rows.find((row) => row[rows[0].indexOf(`family.${name}`)] === "0")[0], String(to_tick));
    for (const lever of diagnosis.levers) await output("run", args[0], "--ticks", "0", ...set(lever));
  }
});

test("compare finds a real difference, and says plainly when there is none", async () => {
  const both = ["compare", "wolf-sheep-small", ...pasture, "--seeds", "1..12"];
  const { status, measures } = await json(...both, "--set-b", `${wolf}.meal_hp=0`);
  const survival = measures.find(({ name }) => name === "wolf survives");
  assert.deepEqual([status, survival.a, survival.b, survival.differs], [1, 1, 0, true]);
  assert.ok(Math.abs(survival.p - 2 / 2 ** 12) < 1e-12);
  assert.match(await output(...both), /No evidence of a difference: on all 12 seeds/);
  assert.match(await output(...both, "--set-b", "rules.regrow_ticks=21"), /No evidence .* on 12 seeds/);
  assert.match(await refusal(...both, "--metric", "births.wolv"), /did you mean "births.wolf"/);

  const rows = rowsIn(await sweep(...pasture, "--seeds", "1..12", "--vary", "rules.regrow_ticks=20,10"));
  const gain = rows.reduce((sum, row, i) => sum + (i < 12 ? -1 : 1) * row["births.sheep"], 0) / 12;
  const [births] = (await json(...both, "--set-b", "rules.regrow_ticks=10", "--metric", "births.sheep")).measures;
  assert.ok(Math.abs(births.difference - gain) < 1e-9 && births.low < gain && gain < births.high);
});

test("tune changes only what it must, whatever the number of jobs", async () => {
  const starving = parse(await output("init", "--from", "wolf-sheep-small"));
  starving.rules.species.wolf.meal_hp = 0;
  const args = [
    "tune",
    writeScratch({ ...starving, ticks: 30 }),
    "--vary",
    `${wolf}.meal_hp=0..4000`,
    "--vary",
    "rules.dig_power=0..200",
  ];
  const effort = ["--search-seeds", "8", "--confirm-seeds", "20"];
  const tuning = await json(...args, ...effort, "--jobs", "1");
  assert.deepEqual([tuning.status, tuning.found, Object.keys(tuning.patch.rules)], [0, true, ["species"]]);
  assert.deepEqual(await json(...args, ...effort, "--jobs", "5"), tuning);
  assert.match(await output(...args, ...effort), /fresh seeds[\s\S]*--set rules\.species\.wolf\.meal_hp=\d+/);
});

test("tune closes in on a narrow goal, and patches a list whole", async () => {
  const expect = [{ metric: "population.guard", min: 700, max: 720 }];
  const file = writeScratch({ ticks: 0, map: { rows: ["..."] }, creatures: [{ species: "guard" }], expect });
  const { found, patch } = await json(
    "tune",
    file,
    "--vary",
    "creatures.0.count=1..3000",
    "--rounds",
    "20",
    "--confirm-seeds",
    "2",
    "--search-seeds",
    "2",
  );
  assert.ok(found && patch.creatures[0].species === "guard" && Math.abs(patch.creatures[0].count - 710) <= 10);
});

test("tune says so when it finds nothing, and refuses what it cannot search", async () => {
  const out = newFolder();
  const { status, stdout } = await runProgram(["tune", ...pasture, "--vary", `${wolf}.meal_hp=0..20`, "--out", out]);
  assert.equal(status, 1);
  assert.match(stdout, /Found no values that meet the expectations/);
  assert.ok(!existsSync(out));
  assert.match(await refusal("tune", ...pasture, "--vary", `${wolf}.meal=0..20`), /\/rules\/species\/wolf\/meal/);
  assert.match(await refusal("tune", ...pasture, "--vary", `${wolf}.hungry_percent=0..101`), /hungry_percent=101/);
  assert.match(await refusal("tune", writeScratch({ map: { rows: ["."] } }), "--vary", "ticks=1,2"), /needs a goal/);
});

test("explain copes with an eater whose family a change of rules has renamed", async () => {
  const rename = [{ at: 99, op: "set_rules", rules: { species: { wolf: { family: "dog" } } } }];
  const settings = ["--set", "creatures.1.count=600", "--set", `commands=${JSON.stringify(rename)}`];
  assert.match(await output("explain", "wolf-sheep-small", ...settings), /sheep died out/);
});
