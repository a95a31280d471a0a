// `run`, and the subcommands that read or print a scenario.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { parse } from "jsonc-parser";
import {
  isSanitized,
  launch,
  output,
  program,
  refusal,
  runProgram,
  scratchFolder,
  writeScratch,
} from "../support/program.mjs";
import { cave } from "../support/scenarios.mjs";

const farm = { ...cave, name: "Farm", ticks: 210, rules: {} };

const result = async (...args) => JSON.parse(await output("run", "--json", ...args));

test("a run is summarised for a person, and as JSON", async () => {
  const file = writeScratch(farm);
  const { seed, metrics } = await result(file);
  assert.deepEqual([seed, metrics.tick, metrics.outcome, metrics["population.slime"]], [7, 210, "undecided", 1]);
  const summary = await output("run", file);
  assert.match(summary, /^Farm, seed 7: undecided at tick 210/);
  assert.match(summary, /^slime +1 +0 +0$/m);
  assert.ok(summary.includes(metrics.hash));
});

test("options mean what the same change to the file means", async () => {
  const edited = writeScratch({ ...farm, seed: 10, ticks: 50, rules: { species: { slime: { hp: 20 } } } });
  const options = ["--seed", "010", "--ticks=50", "--set", "rules.species.slime.hp=20"];
  assert.deepEqual(await result(...options, writeScratch(farm)), await result(edited));
});

test("a scenario is a file however it was saved, stdin, or a built-in name", async () => {
  const expected = await result(writeScratch(farm));
  const saved = `\ufeff// My farm\r\n${JSON.stringify(farm, null, 1).replaceAll("\n", "\r\n")}`;
  const file = writeScratch(saved.replace('"slime"', '"Slime"').replace("210", "210.0"), "ферма 1.json");
  assert.deepEqual(await result(file), expected);
  const piped = launch(["sh", "-c", '"$0" run - --json < "$1"', program, file]);
  assert.equal(await piped.exited, 0);
  assert.deepEqual(JSON.parse(piped.output.stdout), expected);
  assert.deepEqual(await result("Garden", "--ticks", "9"), await result("scenarios/garden.json", "--ticks", "9"));
});

test("events and the series agree with the metrics, and change nothing", async () => {
  const [events, csv] = ["events.jsonl", "series.csv"].map((name) => join(scratchFolder(), name));
  const file = writeScratch(farm);
  const { metrics } = await result(file, "--events", events, "--csv", csv, "--every", "100");
  assert.equal(metrics.hash, (await result(file)).metrics.hash);
  const lines = readFileSync(events, "utf8");
  const moves = lines
    .trim()
    .split("\n")
    .map(JSON.parse)
    .filter(({ type }) => type === "move");
  assert.equal(moves.length, metrics["events.move"]);
  assert.deepEqual(Object.keys(moves[0]), ["tick", "type", "id", "species", "x", "y"]);
  assert.equal(await output("run", file, "--events", "-"), lines);

  const [header, ...rows] = readFileSync(csv, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = (name) => rows.map((row) => Number(row[header.indexOf(name)]));
  assert.deepEqual(column("tick"), [0, 100, 200, 210]);
  assert.equal(column("nutrient.soil").at(-1), metrics["nutrient.soil"]);
});

test("a run tells of refused commands", async () => {
  const file = writeScratch({ ...farm, commands: [{ at: 3, op: "dig", x: 5, y: 1 }] });
  assert.match(await output("run", file), /Refused at tick 3: dig.*not_soil/);
});

test("a false expectation fails a run only of the scenario as it is written", async () => {
  const file = writeScratch({ ...farm, expect: [{ metric: "population.slime", equals: 9 }] });
  assert.equal((await runProgram(["run", file])).status, 1);
  assert.equal((await result(file, "--seed", "2")).passed, false);
  assert.equal((await result(file, "--ticks", "2")).passed, true);
});

test("options that leave the scenario as it is written keep its verdict", async () => {
  const nine = { at: 50, metric: "population.slime", equals: 9 };
  const statusOf = async (expectation, options) =>
    (await runProgram(["run", writeScratch({ ...farm, expect: [expectation] }), ...options.split(" ")])).status;
  for (const [expectation, options, status] of [
    [nine, "--seed 7 --ticks 210", 1],
    [nine, "--set seed=7 --set name=Farm", 1],
    [nine, "--ticks 50", 1],
    [nine, "--ticks 49", 0],
    [nine, "--ticks 211", 0],
    [nine, "--seed 8", 0],
    [nine, "--set rules.poke_hp=1", 0],
    [{ ...nine, seeds: 3 }, "--seed 9", 1],
    [{ ...nine, seeds: 3 }, "--seed 10", 0],
    [{ ...nine, seeds: 3 }, "--seed 6", 0],
    [{ ...nine, seeds: 3, min_percent: 50 }, "--seed 7", 0],
  ]) {
    assert.equal(await statusOf(expectation, options), status, `${JSON.stringify(expectation)} ${options}`);
  }
  const unproven = await output("run", writeScratch({ ...farm, expect: [{ ...nine, equals: 1, seeds: 3 }] }));
  assert.match(unproven, /left to `undercroft test`: 1/);
});

test("suppressed births are reported", async () => {
  const brain = { states: { live: { do: "graze", breeds: true } } };
  const mite = { height: 1, brain, breeding: { child: "giant", needs_food: false } };
  const rules = { species: { mite, giant: { height: 2 } } };
  const file = writeScratch({
    ticks: 200,
    map: { rows: ["___"] },
    rules,
    creatures: [{ species: "mite", x: 1, y: 0 }],
  });
  const count = (await result(file)).metrics["events.suppressed"];
  assert.ok(count > 0);
  assert.match(await output("run", file), new RegExp(`^births +${count} suppressed, by the limit on creatures`, "m"));
  assert.match(await output("explain", file), /% for the limit on creatures or too low a cell/);
  assert.doesNotMatch(await output("run", writeScratch(farm)), /suppressed/);
});

test("a map in place of a scenario, or a recording in place of a map, is named", async () => {
  const recording = join(scratchFolder(), "farm.ucr");
  await output("run", writeScratch(farm), "--record", recording);
  for (const command of ["run", "explain", "test", "validate"]) {
    const { status, stderr } = await runProgram([command, writeScratch("\ufefftype octile\n")]);
    assert.equal(status, 2);
    assert.match(stderr, /this is a Moving AI map; `undercroft import`/);
  }
  assert.match(await refusal("import", recording), /this is a recording/);
});

test("validate warns of what comes too late, and of a rule that set_rules cannot bring to bear", async () => {
  const tick = { metric: "tick", min: 0 };
  const setRules = (at, rules) => ({ at, op: "set_rules", rules });
  const file = writeScratch({
    ...farm,
    commands: [setRules(210, { poke_hp: 1 }), setRules(5, { dig_power: 9 }), setRules(211, {})],
    expect: [
      tick,
      { ...tick, at: 210 },
      { ...tick, at: "always" },
      { ...tick, at: 211 },
      { ...tick, at: "ever", from: 211 },
      { ...tick, at: "always", by: 211 },
      { event: { type: "move", tick: 211 } },
    ],
  });
  const { status, stderr } = await runProgram(["validate", file]);
  const pointers = [...stderr.matchAll(/: (\/\S+): warning/g)].map(([, pointer]) => pointer);
  const late = ["/expect/3", "/expect/4", "/expect/5", "/expect/6", "/commands/2"];
  assert.deepEqual([status, pointers], [0, ["/commands/1/rules/dig_power", ...late]]);
  assert.match(stderr, /tick 211 is beyond "ticks": .* stop at 210/);
});

test("bad input names its place and cause, and overwrites nothing", async () => {
  const kept = writeScratch("kept", "events.jsonl");
  const misspelt = writeScratch({ ...farm, sede: 1 });
  assert.equal(
    await refusal("run", misspelt, "--events", kept),
    `${misspelt}: /sede: unknown key; did you mean "seed"?\n`,
  );
  const walled = writeScratch({ ...farm, creatures: [{ species: "slime", x: 0, y: 0 }] });
  assert.match(await refusal("run", walled, "--events", kept), /: \/creatures\/0/);
  assert.equal(readFileSync(kept, "utf8"), "kept");

  const file = writeScratch(farm);
  assert.match(await refusal("run", file, "--csv", file), /name another file/);
  assert.deepEqual(JSON.parse(readFileSync(file, "utf8")), farm);
  assert.match(await refusal("run", writeScratch('{\n "map": {}\n "seed": 1}')), /line 3, column 7/);
  assert.match(await refusal("run", "gadren"), /no such file.*did you mean "garden"/);
  assert.match(await refusal("run", scratchFolder()), /Is a directory/);
  assert.match(await refusal("run", "/dev/zero"), /limit of 64 MiB/);
  assert.match(await refusal("run", file, "--seed", "-1"), /--seed: expected a whole number/);
  assert.match(await refusal("run", file, "--set", "seed"), /PATH=VALUE/);
  assert.match(await refusal("rnu", file), /did you mean "run"/);
  assert.match(await refusal("validate", writeScratch(`[${"0,".repeat(4_000_000)}0]`)), /limit of 4000000 values/);
});

test("a full disk is not a success", { skip: !existsSync("/dev/full") }, async () => {
  const { status, stderr } = await runProgram(["run", writeScratch(farm), "--events", "/dev/full"]);
  assert.equal(status, 3);
  assert.match(stderr, /\/dev\/full: cannot write it/);
});

test("validate goes through every file, and warns of an unreachable king", async () => {
  const sealed = writeScratch({ map: { rows: ["E.#K"] }, waves: [{ party: ["mage"] }] });
  const { status, stdout, stderr } = await runProgram(["validate", writeScratch({}), sealed, "garden"]);
  assert.equal(status, 2);
  assert.equal(stdout, `${sealed}: valid, with warnings\ngarden: valid\n`);
  assert.match(stderr, /\/map: the key "map" is required\n.*warning: .*king/);
});

test("an imported map is raided once it has an entrance and a king", async () => {
  const map = writeScratch("type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.@..\r\n.T.W\r\n....\r\n", "bend.map");
  const imported = await output("import", map);
  assert.deepEqual(JSON.parse(imported), { version: 1, name: "bend", map: { rows: [".X..", ".X.X", "...."] } });
  const settings = ["map.entrance=[0,0]", "map.king=[3,0]", 'waves=[{"party":["swordsman"]}]'];
  const { metrics } = await result(writeScratch(imported), ...settings.flatMap((each) => ["--set", each]));
  assert.equal(metrics.outcome, "heroes_won");
  assert.match(await refusal("import", writeScratch(farm)), /it looks like a scenario already/);
});

test("a lone hero brings the king out of a vast maze", async () => {
  const side = isSanitized() ? 513 : 2049;
  const map = { generate: { kind: "maze", width: side, height: side } };
  const { metrics } = await result(writeScratch({ ticks: 100_000_000, map, waves: [{ party: ["swordsman"] }] }));
  assert.deepEqual([metrics.outcome, metrics["events.capture"]], ["heroes_won", 1]);
});

test("init writes a starter that passes its own test, and never over a file", async () => {
  const file = join(scratchFolder(), "mine.json");
  await output("init", file);
  assert.equal(await output("init"), readFileSync(file, "utf8"));
  assert.equal(await output("validate", file), `${file}: valid\n`);
  assert.match(await output("test", file), /1 passed, 0 failed/);
  assert.match(await refusal("init", file), /exists already/);
  assert.equal(await output("init", "--from", "garden"), readFileSync("scenarios/garden.json", "utf8"));
});

test("rules lists settings as --set takes them", async () => {
  assert.match(await output("rules", "Slime"), /^rules\.species\.slime\.hp=\d+ +# .*1 to 1000000000 \(HP\)$/m);
  assert.equal(await output("rules", "--json"), readFileSync("scenarios/rules/classic.json", "utf8"));
});

test("the schema takes every shipped scenario and the ruleset, and refuses what the reader does", async () => {
  const fits = new Ajv({ strictTypes: true }).compile(JSON.parse(await output("schema")));
  const read = (path) => parse(readFileSync(join("scenarios", path), "utf8"));
  const files = readdirSync("scenarios", { recursive: true }).filter((path) => /^(?!rules\/).*\.json$/.test(path));
  assert.ok(files.length > 100);
  for (const file of files) assert.ok(fits(read(file)), `${file}: ${JSON.stringify(fits.errors)}`);
  assert.ok(fits({ ...farm, rules: read("rules/classic.json") }));
  assert.ok(fits({ ...farm, rules: { species: { hound: null, slime: { hp: null } } } }));
  const state = (settings) => ({ rules: { orders: { wait: settings } } });
  const changes = [
    { sede: 1 },
    { seed: null },
    { commands: [{ op: "dig" }] },
    { commands: [{ op: "dig", x: 1 }] },
    { commands: [{ op: "spawn", species: "slime", x: 1 }] },
    state({ do: "idle", gait: "random" }),
  ];
  for (const change of changes) {
    assert.ok(!fits({ ...farm, ...change }), JSON.stringify(change));
    await refusal("validate", writeScratch({ ...farm, ...change }));
  }
});
