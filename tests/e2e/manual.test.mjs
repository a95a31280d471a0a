// The manual's links lead somewhere, its quotations are current, and its commands work as typed.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { exchange } from "./support/http.mjs";
import { aimedAt, blocksOf, readersFolder, runCommands, startCommands } from "./support/manual.mjs";
import { writeScratch } from "./support/program.mjs";
import { gymPython, python, withoutPackage } from "./support/python.mjs";
import { serverFor } from "./support/server.mjs";
import { until } from "./support/wait.mjs";

const read = (path) => readFileSync(path, "utf8");
const docs = readdirSync("docs").filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)];

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link leads to a file and a heading, and the README lists every page", () => {
  for (const page of pages) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(target), `${page}: ${link}`);
      if (anchor) assert.ok(anchorsOf(target).includes(anchor), `${page}: ${link}`);
    }
  }
  for (const name of docs) assert.ok(read("README.md").includes(`(docs/${name})`), name);
});

test("what the manual quotes from the sources is what they say", () => {
  assert.equal(blocksOf("docs/brains.md", "json")[0], read("scenarios/regression/ai/lurker.json"));
  assert.equal(blocksOf("docs/mechanics.md", "json")[0], read("scenarios/mechanics/spike-trap.json"));
  const squeezed = (text) => text.replace(/\s+/g, " ").trim();
  assert.ok(squeezed(read("core/brains/go_to.cpp")).includes(squeezed(blocksOf("docs/architecture.md", "cpp")[0])));
});

test("the README's mechanic is ten lines, and passes its own test", async () => {
  const [mechanic] = blocksOf("README.md", "json");
  assert.equal(mechanic.trim().split("\n").length, 10);
  assert.match(await runCommands(`undercroft test ${writeScratch(mechanic)}`), /1 passed/);
});

test("the poison in docs/mechanics.md slows its holder, and hurts it five times", async () => {
  const scenario = {
    map: { rows: ["E.........K"] },
    rules: JSON.parse(blocksOf("docs/mechanics.md", "json")[1]),
    waves: [{ party: ["swordsman"] }],
    commands: [{ op: "give", id: 1, status: "poison" }],
    expect: [
      { event: { type: "damage", reason: "burn" }, equals: 5 },
      { event: { type: "move" }, by: 100, equals: 3 },
    ],
  };
  assert.match(await runCommands(`undercroft test ${writeScratch(JSON.stringify(scenario))}`), /1 passed/);
});

const commandsOf = (page) => blocksOf(page, "sh").join("");
const withSeeds = (count, script) =>
  script.replace(/--seeds (\d+)\.\.\d+/g, (_, first) => `--seeds ${first}..${Number(first) + count - 1}`);

/** Starts a command that goes on until it is stopped, and gives a reader of the world whose link it prints. */
async function worldShownBy(t, script) {
  const { child, output, exited } = startCommands(script);
  const hasEnded = () => child.exitCode !== null;
  t.after(() => hasEnded() || (process.kill(-child.pid) && exited));
  await until(() => output.stdout.includes("\n") || hasEnded());
  assert.match(output.stdout, /http\S+#world=/, output.stderr);
  const link = new URL(/http\S+/.exec(output.stdout)[0]);
  const world = new URLSearchParams(link.hash.slice(1)).get("world");
  return async () => (await exchange(`${link.origin}/v1/worlds/${world}`)).body;
}

test("no command of the program's hides from these tests in a block of plain text", () => {
  for (const page of pages) assert.doesNotMatch(blocksOf(page, "text").join(""), /^(undercroft|curl|python3) /m, page);
});

// Every page with commands is run here, unless it has a test of its own: below, or in api/docs.test.mjs.
const TESTED_APART = ["docs/balancing.md", "docs/playing.md", "docs/rest.md", "docs/server.md"];
const ARENA = `type octile\nheight 49\nwidth 49\nmap\n${`T${".".repeat(47)}T\n`.repeat(49)}`;

for (const page of pages.filter((each) => commandsOf(each) && !TESTED_APART.includes(each))) {
  test(`the commands in ${page} work as typed, on fewer seeds`, async (t) => {
    const folder = readersFolder();
    writeFileSync(join(folder, "arena.map"), ARENA);
    await runCommands(aimedAt(await serverFor(t), withSeeds(4, commandsOf(page))), folder);
  });
}

test("the walk through docs/balancing.md, shortened, finds the garden's fault and mends it", async () => {
  const page = "docs/balancing.md";
  const script = withSeeds(10, commandsOf(page))
    .replace(/(sweep|tune|compare) broken-garden/g, "$& --ticks 15000")
    .replace(/undercroft tune \S+/g, "$& --candidates 4 --search-seeds 2 --confirm-seeds 4 --percent 50")
    .replace("explain broken-garden", "$& --lever-seeds 1");
  const printed = await runCommands(script);
  assert.match(printed, /every family survives +0% \(/);
  const explanation = blocksOf(page, "text").find((block) => block.includes("families collapsed"));
  assert.match(printed, /try changing.*\n +rules\.species\.beetle\.breeding\.territory_cells=/);
  for (const part of explanation.split("  ...\n").slice(0, -1))
    assert.ok(printed.includes(part), `explain does not print\n${part}`);
  assert.match(printed, /As options: --set rules\.species\.beetle\.breeding\.territory_cells=[1-9]/);
  assert.match(printed, /every family survives +0% +100% /);
  assert.match(printed, /As options: --set rules\.regrow_ticks=\d+/);
});

test("the pipe into `view` in docs/server.md shows that run", async (t) => {
  const { name, seed, tick } = await (await worldShownBy(t, commandsOf("docs/server.md")))();
  assert.deepEqual({ name, seed, tick }, { name: "Garden", seed: 7, tick: 2000 });
});

test("the bot in docs/playing.md can be watched, and plays its regression game again", async (t) => {
  const [watch, ...others] = blocksOf("docs/playing.md", "sh");
  const server = await serverFor(t);
  await t.test("watching", async (watching) => {
    const world = await worldShownBy(watching, `${watch.trim()} --url ${server.url}`);
    await until(async () => (await world()).tick > 0);
    assert.equal((await world()).seed, 7);
  });
  const folder = readersFolder();
  await runCommands(others.join(""), folder);
  const game = "scenarios/regression/campaign/living-1.json";
  assert.deepEqual(JSON.parse(read(join(folder, game))), JSON.parse(read(game)));
});

test("the Python in docs/python.md runs as typed", { skip: withoutPackage() }, async (t) => {
  const server = await serverFor(t);
  for (const block of blocksOf("docs/python.md", "python")) {
    const interpreter = block.includes("gymnasium") ? gymPython : undefined;
    if (interpreter === null) continue;
    const script = `import os; os.chdir(os.path.dirname(__file__))\n${aimedAt(server, block)}`;
    const { status, stderr } = await python([writeScratch(script, "example.py")], interpreter);
    assert.equal(status, 0, stderr);
  }
});
