// From a failure to its cause: recordings as scenarios, the options that people try, `--until`, hints and `shrink`.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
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

const duel = {
  name: "A duel",
  ticks: 100,
  map: { rows: ["#####", "E...K"] },
  creatures: [{ species: "guard", x: 2, y: 1 }],
  waves: [{ party: ["swordsman"] }],
  expect: [{ metric: "population.guard", equals: 1 }],
};
const file = writeScratch(duel);
const newFile = (name) => join(scratchFolder(), name);
const metrics = async (...args) => JSON.parse((await runProgram(["run", ...args, "--json"])).stdout).metrics;
const expecting = (...expect) => ["--set", `expect=${JSON.stringify(expect)}`];
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

test("every subcommand that takes a scenario takes a recording", async () => {
  const recording = newFile("duel.ucr");
  await output("run", file, "--seed", "5", "--record", recording);
  assert.deepEqual(await metrics(recording), await metrics(file, "--seed", "5"));
  for (const command of [
    ["test"],
    ["validate"],
    ["explain"],
    ["compare", "--seeds", "1..6"],
    ["sweep", "--seeds", "1..2", "--out", newFile("out")],
    ["tune", "--vary", "rules.poke_hp=1,2"],
    ["rules", "--scenario"],
    ["init", "--from"],
  ]) {
    await output(...command, recording);
  }
  assert.match((await runProgram(["diff", recording, "--set-b", "creatures.0.x=3"])).stdout, /They part at tick 0/);
  assert.match(await output("shrink", recording, "--set", "expect.0.equals=2"), /"population.guard"/);
  const before = readFileSync(recording);
  assert.equal(
    (await runProgram(["test", recording, "--update", "--rules", writeScratch({ species: { guard: { hp: 99 } } })]))
      .status,
    2,
  );
  assert.deepEqual(readFileSync(recording), before);
  writeFileSync(recording, before.subarray(0, 200));
  assert.match(await refusal("run", recording), /the recording cannot be opened/);
});

test("a game that 0.1.0 recorded plays again, commands and all, to the hashes that it holds", async () => {
  const { expect, commands } = JSON.parse(await output("init", "--from", "tests/fixtures/0.1.0/played.ucr"));
  assert.ok(commands.length > 0 && expect.some(({ metric }) => metric === "hash"));
  assert.match(await output("test", "tests/fixtures/0.1.0/played.ucr"), /1 passed/);
});

test("the options that people try work", async () => {
  const idle = writeScratch({ ticks: 5, map: { rows: ["#.#"], nutrient: [0, 900] }, waves: [] });
  assert.equal((await metrics(idle, "--ticks", "10:00")).tick, 12000);
  assert.equal((await metrics(idle, "--set", "ticks=1:00:01")).tick, 72020);
  assert.equal((await output("run", idle, "--ticks", "0:10", "--csv", "-", "--every", "0:05")).split("\n").length, 5);
  for (const time of ["1:60", "1:5", ":30", "1:00:00:00", "-1:00"])
    assert.match(await refusal("run", idle, `--ticks=${time}`), /a time such as 10:00/);
  assert.match(
    await output("sweep", idle, "--seed", "3", "--vary", "ticks=0:01,0:02", "--out", newFile("out")),
    /seed 3.*\b40\b/s,
  );
  assert.match(
    await output("diff", idle, writeScratch({ ...readJson(idle), seed: 9 }), "--seed", "4"),
    /No difference/,
  );
  assert.match(
    (await runProgram(["diff", file, "--set-b", "rules.species.guard.attack=1"])).stdout,
    /They part at tick \d+.*hp/s,
  );
  const types = (await output("run", file, "--types", "Attack, wave_start"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).type);
  assert.deepEqual(new Set(types), new Set(["wave_start", "attack"]));
  assert.match(await refusal("run", file, "--types", "atack"), /did you mean "attack"/);
  assert.match(
    await output("rules", "guard.hp", "--scenario", file, "--set", "rules.species.guard.hp=7"),
    /^rules\.species\.guard\.hp=7 /,
  );
  assert.equal(await output("help", "run"), await output("run", "--help"));
  assert.equal(await output("help"), await output("--help"));
  assert.match(await output("list"), /^garden +No keeper and no heroes/m);
});

test("test --filter picks by path or name, and --set reaches every file", async () => {
  const other = writeScratch({ ...duel, name: "Other" }, "second.json");
  assert.match(await output("test", file, other, "--filter", "DUEL"), /^ok .*scenario\.json\n\n1 passed/);
  assert.match(await output("test", file, other, "--filter", "second"), /^ok .*second\.json\n\n1 passed/);
  assert.match(await refusal("test", file, "--filter", "no such"), /no tests found/);
  const { stdout } = await runProgram(["test", file, other, "--set", "rules.species.guard.hp=1"]);
  assert.match(stdout, /see: +undercroft run \S+ --set rules\.species\.guard\.hp=1 .*0 passed, 2 failed/s);
  assert.match(
    (await runProgram(["test", file, ...expecting({ metric: "tick", equals: 1, seeds: 3 })])).stdout,
    /held on 0 of 3/,
  );
  assert.match(await refusal("test", file, "--update", "--seed", "2"), /takes no --set/);
});

test("--rules lays a patch over each scenario's own, under --set", async () => {
  const rules = writeScratch(
    { species: { ogre: { hp: 500, attack: 9, decay_hp: 0 }, guard: { hp: 40 } } },
    "shared.json",
  );
  const own = { species: { guard: { hp: 30, attack: 50 }, hound: null } };
  const mine = {
    ...duel,
    rules: own,
    creatures: [...duel.creatures, { species: "ogre", x: 3, y: 1 }],
    expect: [{ metric: "hash", equals: "" }],
  };
  const path = writeScratch(mine);
  const whole = { species: { ogre: { hp: 500, attack: 1, decay_hp: 0 }, guard: { hp: 40, attack: 50 }, hound: null } };
  assert.deepEqual(
    await metrics(path, "--set", "rules.species.ogre.attack=1", "--rules", rules),
    await metrics(writeScratch({ ...mine, rules: whole })),
  );
  await output("test", path, "--rules", rules, "--update");
  assert.deepEqual(readJson(path).rules, own);
  const out = newFile("out");
  await output("sweep", path, "--rules", rules, "--seeds", "1", "--out", out);
  await output("test", join(out, "sweep-scenario.json"));
  const printedByTune = writeScratch({ rules: { species: { ogre: { hpp: 1 } } } }, "slip.json");
  assert.match(
    await refusal("run", path, "--rules", printedByTune),
    /slip\.json: \/rules\/species\/ogre\/hpp: unknown key/,
  );
  assert.match(await refusal("run", path, "--rules", rules, "--csv", rules), /name another file/);
});

test("--rules is laid over the ruleset that --set chooses", async () => {
  const asInClassic = writeScratch({ level_percent: 20 });
  assert.match(await output("rules", "level_percent", "--set", "ruleset=living"), /level_percent=10 /);
  assert.match(await output("rules", "level_percent", "--set", "ruleset=living", "--rules", asInClassic), /=20 /);
  const words = /cannot change the ruleset that --rules is laid over/;
  const shared = ["--rules", asInClassic, "--ticks", "1"];
  const out = ["--out", scratchFolder()];
  assert.match(await refusal("sweep", "garden", ...shared, "--vary", "ruleset=classic,living", ...out), words);
  assert.match(await refusal("diff", "garden", ...shared, "--set-b", "ruleset=living"), words);
});

test("run --until stops on the first tick at which a condition holds, and shows the world there", async () => {
  const [first] = (await output("run", file, "--types", "attack")).split("\n");
  const { tick, id } = JSON.parse(first);
  for (const condition of ["attack", "events.attack > 0", "events.attack>=1", '{"event": {"type": "attack"}}']) {
    assert.equal((await metrics(file, "--until", condition)).tick, tick, condition);
  }
  const text = await output("run", file, "--until", "attack", "--map");
  assert.ok(text.includes(`attack first holds at tick ${tick} (0:0${Math.floor(tick / 20)}): ${first}`), text);
  assert.match(text, new RegExp(`^\\w+ ${id} at \\d,1, with \\d+ of \\d+ HP\\n +state +\\w+`, "m"));
  const start = await output("run", file, "--ticks", "0", "--map", "--inspect", "1");
  assert.ok(
    start.includes(
      "     01234\n   0 #####\n   1 @.G.K\nG guard (1), @ swordsman (1)\n\nguard 1 at 2,1, with 150 of 150 HP",
    ),
    start,
  );
  assert.match(
    await output("run", file, "--ticks", "0", "--region", "2,1,9,9"),
    /\n +1 G\.K\n.*\nThis is --region 2,1,3,1 of 5 x 2/,
  );

  const never = await runProgram(["run", file, "--until", "outcome=dungeon_won"]);
  assert.deepEqual([never.status, /never held, up to tick 100/.test(never.stdout)], [1, true]);
  assert.match(
    await refusal("run", file, "--until", "population.gaurd<1"),
    /^--until: .*did you mean "population.guard"/,
  );
  assert.match(await refusal("run", file, "--until", "10:00"), /give --ticks/);
  assert.match(await refusal("run", file, "--region", "9,9,1,1"), /on a map of 5 x 2/);
  const ever = expecting({ at: "ever", metric: "events.attack", min: 1, note: "They fight" });
  assert.ok((await output("run", file, ...ever)).includes(`first at tick ${tick}: They fight`));
});

test("a missed event is shown beside the nearest that happened", async () => {
  const failure = async (event, more) => (await runProgram(["test", file, ...expecting({ event, ...more })])).stdout;
  assert.match(
    await failure({ type: "attack", species: "swordsman", amount: 17 }),
    /actual: +0\n +nearest: +with amount 16: \{"tick":\d+,"type":"attack"/,
  );
  assert.match(await failure({ type: "attack", species: "swordsman" }, { by: 3 }), /nearest: +with tick \d+: /);
  assert.match(await failure({ type: "dig" }), /there was no dig event at all/);
  assert.doesNotMatch(await failure({ type: "attack" }, { max: 0 }), /nearest/);
});

test("the metrics of damage are the sums of the blows", async () => {
  const blows = (await output("run", file, "--types", "attack")).trim().split("\n").map(JSON.parse);
  const dealt = blows.filter(({ species }) => species === "guard").reduce((sum, { amount }) => sum + amount, 0);
  const all = await metrics(file);
  assert.ok(dealt > 0);
  assert.deepEqual([all["damage_dealt.guard"], all["damage_taken.swordsman"]], [dealt, dealt]);
  assert.match(
    await output("run", file, "--until", '{"species": "guard", "when": {"hp_at_most": 140}}', "--map"),
    /^guard 1 at 2,1, with 134 of/m,
  );
});

test("an exported game that plays otherwise names the first stretch in which it parts", async () => {
  const game = ["scenarios/regression/campaign/bot-1.json"];
  const change = "rules.species.lizardman.attack=34";
  const parted = Number(
    (await runProgram(["diff", ...game, "--set-b", change])).stdout.match(/They part at tick (\d+)/)[1],
  );
  const { stdout } = await runProgram(["test", ...game, "--set", change]);
  const [from, to] = stdout
    .match(/parts: +between ticks (\d+) and (\d+)/)
    .slice(1)
    .map(Number);
  assert.ok(from < parted && parted <= to && to - from <= 400, stdout);
  assert.equal(stdout.match(/FAIL/g).length, 1);
});

test("run tells of a reaction's refusals, and of chains that were cut", async () => {
  const signal = '{"op": "signal", "name": "again", "x": 0, "y": 0}';
  const reactions = `rules.reactions={"echo": {"on": {"type": "signal"}, "then": [${signal}]},
    "start": {"every": 5, "once": true, "then": [{"op": "dig", "x": 1, "y": 1}, ${signal}]}}`;
  const text = await output("run", writeScratch({ ticks: 9, map: duel.map }), "--set", reactions);
  assert.match(text, /Refused at tick 5: dig.*not_soil, in the reaction start/);
  assert.match(text, /1 chains were cut/);
});

test("misses that follow from one are counted, not listed", async () => {
  const late = ["guard", "hound", "mage"].map((name) => ({ at: 9000, metric: `population.${name}`, equals: 0 }));
  const { stdout } = await runProgram(["test", file, "--ticks", "9000", ...expecting(...late)]);
  assert.equal(stdout.match(/never reached/g).length, 1);
  assert.match(stdout, /then: +2 more fail from there on/);
});

test("shrink keeps only what a failure needs", async () => {
  const cluttered = writeScratch({
    ticks: 5000,
    map: { rows: ["#######", "E.....K"], cells: [{ x: 0, y: 0, nutrient: 3 }] },
    rules: { poke_hp: 3, species: { hound: { hp: 99 }, guard: { attack: 200, defence: 9 } } },
    creatures: [
      { species: "slime", x: 6, y: 1, count: 9 },
      { species: "guard", x: 2, y: 1, count: 5 },
    ],
    waves: [
      { at: 50, party: ["priest", "warrior", "priest"] },
      { at: 4000, party: ["mage"] },
    ],
    commands: [1, 2, 3, 4].map((x) => ({ at: x, op: "dig", x, y: 0 })),
    expect: [
      { metric: "tick", min: 0 },
      { event: { type: "attack", target_species: "warrior", amount: 193 }, max: 0, seeds: 2 },
    ],
  });
  const out = newFile("small.json");
  assert.match(
    await output("shrink", cluttered, "--out", out, "--jobs", "3"),
    /commands +4 +0\n +creatures +14 +1\n +waves +2 +1\n +rule changes +4 +1/,
  );
  const small = readJson(out);
  assert.deepEqual(
    [small.rules, small.waves[0].party, small.expect.length],
    [{ species: { guard: { attack: 200 } } }, ["warrior"], 1],
  );
  assert.match((await runProgram(["test", out])).stdout, new RegExp(`FAIL .* tick ${small.ticks}\\n`));
  assert.deepEqual(JSON.parse(await output("shrink", cluttered, "--jobs", "1")), small);
  assert.match(await refusal("shrink", file), /no expectation fails/);
  assert.match(await refusal("shrink", file, ...expecting({ metric: "hash", equals: "" })), /a pinned hash fails/);
  assert.match(await refusal("shrink", cluttered, "--expectation", "0"), /that expectation does not fail/);
  assert.match(await refusal("shrink", cluttered, "--out", cluttered), /name another file/);
});

test("shrink does not settle for a world that fails only because it is empty", async () => {
  const expect = [{ metric: "population.slime", min: 1 }];
  const starving = writeScratch({
    ticks: 3000,
    map: { rows: ["....."] },
    creatures: [{ species: "slime", count: 7 }],
    expect,
  });
  const { creatures, ticks } = JSON.parse(await output("shrink", starving));
  assert.deepEqual(creatures, [{ species: "slime", count: 1 }]);
  assert.equal(ticks, (await metrics(starving, "--set", "creatures.0.count=1", "--until", "population.slime=0")).tick);
});

test("test's memory does not grow with the files", { skip: isSanitized() }, async () => {
  const folder = dirname(writeScratch(duel));
  for (let i = 0; i < 600; ++i) writeFileSync(join(folder, `${i}.json`), JSON.stringify({ ...duel, ticks: 0 }));
  const script =
    "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, check=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)";
  const peakKib = async (path) => {
    const run = launch(["python3", "-c", script, program, "test", path, "--jobs", "2"]);
    assert.equal(await run.exited, 0, run.output.stderr);
    return Number(run.output.stdout);
  };
  assert.ok((await peakKib(folder)) - (await peakKib(file)) < 20_000);
});
