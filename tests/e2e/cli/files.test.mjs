// No subcommand loses a file, however it is misused or stopped.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { launch, launchFor, output, program, refusal, scratchFolder, writeScratch } from "../support/program.mjs";
import { until } from "../support/wait.mjs";

const scenario = {
  ticks: 40,
  map: { rows: ["#...#"] },
  creatures: [{ species: "guard" }],
  commands: [{ at: 1, op: "dig", x: 0, y: 0 }],
  expect: [{ metric: "population.guard", equals: 1 }],
};
const file = writeScratch(scenario);
const endless = writeScratch({ ...scenario, ticks: 1e15 });
const read = (path) => readFileSync(path, "latin1");

const writers = {
  events: ["run", file, "--events"],
  csv: ["run", file, "--csv"],
  recording: ["run", file, "--record"],
  junit: ["test", file, "--junit"],
  scenario: ["tune", file, "--vary", "rules.poke_hp=1,2", "--out"],
};

const inNamespace = ["unshare", "--map-root-user", "--mount", "--pid", "--kill-child"];
const skip = spawnSync(inNamespace[0], [...inNamespace.slice(1), "true"]).status !== 0 && "no namespaces here";

test("an output replaces a file of its own kind or an empty one, and no other", async () => {
  for (const [kind, command] of Object.entries(writers)) {
    const path = writeScratch("", "out");
    await output(...command, path);
    await output(...command, path);
    const before = read(path);
    for (const [other, otherCommand] of Object.entries(writers)) {
      if (other !== kind) assert.match(await refusal(...otherCommand, path), /this is not a .*name another file/);
    }
    assert.equal(read(path), before);
    assert.deepEqual(readdirSync(dirname(path)), ["out"]);
  }
});

test("--overwrite replaces a sweep's files, but not others that bear their names", async () => {
  for (const [name, text] of [
    ["sweep.json", JSON.stringify(scenario)],
    ["runs.csv", "day,miles\n"],
    ["report.html", "mine"],
  ]) {
    const path = writeScratch(text, name);
    assert.match(await refusal("sweep", file, "--out", dirname(path), "--overwrite"), /this is not a sweep's/);
    assert.deepEqual([readdirSync(dirname(path)), read(path)], [[name], text]);
  }
});

test("every output is checked before any work is done or any file is touched", async () => {
  const csv = join(scratchFolder(), "series.csv");
  await output("run", file, "--csv", csv);
  const before = read(csv);
  const nowhere = join(scratchFolder(), "missing/x");
  assert.match(await refusal("run", endless, "--csv", csv, "--record", nowhere), /missing\/x: cannot write it/);
  assert.deepEqual([readdirSync(dirname(csv)), read(csv)], [["series.csv"], before]);
  assert.match(await refusal("tune", file, "--vary", "rules.poke_hp=1,2", "--out", nowhere), /cannot write it/);
  assert.match(await refusal("test", endless, "--junit", scratchFolder()), /this is a folder/);
});

test("a signal leaves the old file, and nothing else", async (t) => {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    const kept = join(scratchFolder(), "keep.ucr");
    await output("run", file, "--record", kept);
    const before = read(kept);
    const run = launchFor(t, [program, "run", endless, "--record", kept, "--csv", "-", "--every", "1000"]);
    await until(() => run.output.stdout !== "");
    run.child.kill(signal);
    assert.equal(await run.exited, signal);
    assert.deepEqual([readdirSync(dirname(kept)), read(kept)], [["keep.ucr"], before]);
  }
});

test("an output is written through a link", async () => {
  const folder = scratchFolder();
  symlinkSync("real.csv", join(folder, "link.csv"));
  for (const ticks of ["20", "40"]) {
    await output("run", file, "--ticks", ticks, "--csv", join(folder, "link.csv"));
    assert.match(read(join(folder, "real.csv")), new RegExp(`\n${ticks},.*\n$`));
  }
  assert.ok(lstatSync(join(folder, "link.csv")).isSymbolicLink());
});

test("a container's first process obeys SIGTERM and Ctrl-C", { skip }, async (t) => {
  for (const [signal, status] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
    const run = launchFor(t, [...inNamespace, program, "run", endless, "--csv", "-", "--every", "1000"]);
    await until(() => run.output.stdout !== "");
    process.kill(Number(read(`/proc/${run.child.pid}/task/${run.child.pid}/children`)), signal);
    await until(() => run.child.exitCode !== null);
    assert.equal(await run.exited, status);
  }
});

async function inContainer(script, folder) {
  const shell = launch([...inNamespace, "sh", "-ec", script, program, folder, file]);
  assert.equal(await shell.exited, 0, shell.output.stderr);
  return shell.output.stdout;
}

test("init leaves nothing on a full disk, so that it can be tried again", { skip }, async () => {
  const script = `mount -t tmpfs -o size=4k none "$1"; cd "$1"; head -c 4096 /dev/zero > filler
    "$0" init mine.json || echo "status $?"; ls -A; rm filler; "$0" init mine.json; ls -A`;
  assert.equal(await inContainer(script, scratchFolder()), "status 3\nfiller\nmine.json\n");
});

test("a single mounted file can be an output", { skip }, async () => {
  const folder = scratchFolder();
  for (const name of ["outside.xml", "inside.xml"]) writeFileSync(join(folder, name), "");
  await inContainer('cd "$1"; mount --bind outside.xml inside.xml; "$0" test "$2" --junit inside.xml', folder);
  assert.match(read(join(folder, "outside.xml")), /<testsuites /);
});
