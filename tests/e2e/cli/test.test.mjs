// `undercroft test`: above all, that it fails when it should.
import assert from "node:assert/strict";
import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { launch, program, runProgram, scratchFolder, writeScratch } from "../support/program.mjs";

const cave = (...expect) => ({
  seed: 7,
  ticks: 100,
  map: { rows: ["#...#"], nutrient: [0, 5] },
  creatures: [{ species: "slime", count: 2 }],
  expect,
});
const slimes = (equals, more) => ({ at: 50, metric: "population.slime", equals, ...more });

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), JSON.stringify(content));
  }
  return folder;
}

test("a folder is searched at any depth, past hidden files, rulesets and schemas", async () => {
  const folder = folderOf({
    "b.json": cave(slimes(2)),
    "a/c.JSON": cave(slimes(2)),
    "idle.json": cave(),
    ".hidden/d.json": {},
    "notes.txt": {},
    "scenario.schema.json": JSON.parse((await runProgram(["schema"])).stdout),
    "rules.json": { species: {} },
  });
  const { status, stdout } = await runProgram(["test", folder]);
  assert.equal(status, 0);
  assert.equal(
    stdout.replaceAll(folder, ""),
    "ok    /a/c.JSON\nok    /b.json\nskip  /idle.json: it has no expectations\n\n2 passed, 0 failed, 1 skipped\n",
  );
});

test("a false expectation names file, seed, tick, both values, and a command that shows it", async () => {
  const file = writeScratch(cave(slimes(2), slimes(3, { note: "Three live" })), "it's a cave.json");
  const { status, stdout } = await runProgram(["test", file]);
  assert.equal(status, 1);
  const failure = [
    `${file}: /expect/1: seed 7, tick 50: Three live`,
    "  expected: population.slime to be 3 at tick 50",
    "  actual:   2",
  ].join("\n");
  assert.ok(stdout.includes(failure), stdout);
  const shown = launch(["sh", "-c", stdout.match(/see: +undercroft (.*)/)[1].replace(/^/, '"$0" '), program]);
  assert.equal(await shown.exited, 1);
  assert.ok(shown.output.stdout.includes(failure), shown.output.stderr);
});

test("a misspelt key is bad input, and the other files are still tested", async () => {
  const folder = folderOf({
    "a.json": { ...cave(), expects: [] },
    "b.json": cave(slimes(2)),
    "c.json": cave(slimes(3)),
  });
  const { status, stdout, stderr } = await runProgram(["test", folder]);
  assert.equal(status, 2);
  assert.match(stderr, /a\.json: \/expects: unknown key; did you mean "expect"\?/);
  assert.match(stdout, /1 passed, 2 failed/);
});

test("a refused command is pointed out, unless it is expected", async () => {
  const commands = [{ op: "dig", x: 2, y: 0 }];
  const warnings = async (expectation) =>
    (await runProgram(["test", writeScratch({ ...cave(expectation), commands })])).stderr;
  assert.match(await warnings(slimes(2)), /\/commands: warning: 1 refused/);
  assert.equal(await warnings({ event: { type: "refused" } }), "");
});

test("a chain of reactions that was cut is pointed out, unless it is expected", async () => {
  const signal = '{"op": "signal", "name": "again", "x": 0, "y": 0}';
  const reactions = JSON.parse(`{"start": {"every": 1, "once": true, "then": [${signal}]},
    "echo": {"on": {"type": "signal"}, "then": [${signal}]}}`);
  const warnings = async (expectation) =>
    (await runProgram(["test", writeScratch({ ...cave(expectation), rules: { reactions } })])).stderr;
  assert.match(await warnings(slimes(2)), /warning: a limit cut 1 chain of reactions/);
  assert.equal(await warnings({ event: { type: "cut" } }), "");
});

test("finding no tests is not a pass", async () => {
  const good = writeScratch(cave(slimes(2)));
  for (const paths of [[scratchFolder()], [good, scratchFolder()], [writeScratch(cave())]]) {
    const { status, stderr } = await runProgram(["test", ...paths]);
    assert.equal(status, 2);
    assert.match(stderr, /no tests found/);
  }
  assert.equal((await runProgram(["test", good, "missing/folder"])).status, 2);
});

test("the output is the same for any number of jobs", async () => {
  const lucky = { at: 0, metric: "nutrient.soil", min: 5, seeds: 40, min_percent: 99 };
  const folder = folderOf({ "a.json": cave(lucky), "b.json": cave(slimes(2, { seeds: 9 })) });
  const alone = await runProgram(["test", folder, "--jobs", "1"]);
  assert.match(alone.stdout, /held on \d+ of 40 seeds/);
  assert.deepEqual(await runProgram(["test", folder, "--jobs", "5"]), alone);
});

test("--junit writes a case for each expectation, with users' text as text", async () => {
  const folder = folderOf({ "a.json": cave(slimes(2), slimes(3, { note: '<b> & "\u0001' })), "b.json": {} });
  const report = join(scratchFolder(), "report.xml");
  await runProgram(["test", folder, "--junit", report]);
  const xml = readFileSync(report, "utf8");
  assert.match(xml, /<testsuites name="undercroft" tests="3" failures="1" errors="1"/);
  assert.ok(xml.includes('name="&#60;b&#62; &#38; &#34;\\u0001">\n      <failure '), xml);
});

test("--junit gives each case a time and a name of its own, marks skipped files, and is valid XML", async () => {
  const twin = slimes(2, { note: "Same" });
  const folder = folderOf({ "a.json": cave(twin, twin, twin, slimes(2, { note: "é\uffff" })), "idle.json": cave() });
  const report = join(scratchFolder(), "report.xml");
  assert.equal((await runProgram(["test", folder, "--junit", report])).status, 0);
  const xml = readFileSync(report, "utf8");
  const names = [...xml.matchAll(/<testcase .* time="[\d.]+" name="(.*?)"/g)].map(([, name]) => name);
  assert.deepEqual(names, ["Same", "Same (2)", "Same (3)", "é\\uffff", "the scenario has expectations"]);
  assert.match(xml, /<testsuites .* skipped="1".*<skipped message=/s);
});

test("--update pins hashes, and leaves the rest of the file and its failures alone", async () => {
  const before = `/* Mine */ ${JSON.stringify(cave({ metric: "hash", equals: "" }, slimes(3)), null, 3)}\r\n`;
  const file = writeScratch(before);
  chmodSync(file, 0o640);
  const { metrics } = JSON.parse((await runProgram(["run", file, "--json"])).stdout);
  const { status, stdout } = await runProgram(["test", file, "--update"]);
  assert.equal(status, 1);
  assert.match(stdout, /1 new hash\nFAIL .*\/expect\/1/);
  assert.equal(readFileSync(file, "utf8"), before.replace('""', `"${metrics.hash}"`));
  assert.equal(statSync(file).mode & 0o777, 0o640);
});

test("the scenarios in the pages on scenarios and testing load, and pass", async () => {
  const pages = ["docs/scenarios.md", "docs/testing.md"].map((path) => readFileSync(path, "utf8"));
  const examples = [...pages.join("").matchAll(/```json\n(.*?)```/gs)].map(([, text]) => writeScratch(text));
  const { status, stdout, stderr } = await runProgram(["test", ...examples]);
  assert.equal(status, 0, stdout + stderr);
});
