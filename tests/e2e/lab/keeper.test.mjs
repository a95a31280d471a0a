// A keeper that is another program, in sweeps and comparisons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { output, refusal, runProgram, writeScratch } from "../support/program.mjs";
import { pythonSettings, withoutPackage } from "../support/python.mjs";
import { newFolder, read, rowsIn, sweep } from "./support.mjs";

const file = writeScratch({
  ticks: 600,
  map: { rows: ["#####", "E...K"], nutrient: 20 },
  waves: [{ at: 5, party: ["swordsman"] }],
});

// It digs as many blocks as its argument says, if it has the power.
const script = writeScratch(
  `import { createInterface } from "node:readline";
  for await (const line of createInterface({ input: process.stdin })) {
    const { seed, scenario } = JSON.parse(line);
    const count = Math.min(Number(process.argv[2]), scenario.rules?.dig_power ?? 9);
    const commands = Array.from({ length: count }, (_, i) => ({ at: seed % 3, op: "dig", x: i + 1, y: 0 }));
    console.log(JSON.stringify({ commands, ...JSON.parse(process.argv[3] ?? "{}") }));
  }`,
  "keeper.mjs",
);
const digger = (count, more = "") => `"${process.execPath}" ${script} ${count} ${more}`;

test("its games fill runs.csv and the report, and each row can be played again", async () => {
  const args = [file, "--seeds", "1..3", "--vary", "rules.dig_power=0,3", "--keeper", digger(3)];
  const out = await sweep(...args, "--jobs", "2");
  const rows = rowsIn(out);
  assert.deepEqual(
    rows.map((row) => [row.outcome, row["births.lizardman.dug"]]),
    [...Array(3).fill(["heroes_won", "0"]), ...Array(3).fill(["dungeon_won", "3"])],
  );
  assert.equal(read(await sweep(...args, "--jobs", "1")), read(out));
  assert.match(read(out, "report.html"), /played by .*undercroft explain .* --keeper /s);
  const again = await output("run", file, "--seed", "2", "--set", "rules.dig_power=3", "--keeper", digger(3), "--json");
  assert.equal(JSON.parse(again).metrics.hash, rows[4].hash);
  assert.match(await refusal("sweep", ...args.slice(0, -1), digger(2), "--out", out), /another --keeper/);
  assert.match(await output("explain", file, "--keeper", digger(3)), /Wave 1.*beaten.*lizardman/s);
});

// It prints as it loads and as it plays, goes on in a copy of its world, and plays past the run's end.
const pythonScript = writeScratch(
  `import os
from undercroft.lab import serve_keeper
print("loading", flush=True)

def play(world):
    os.write(1, b'{"from": "a library"}\\n')
    world = world.copy()
    world.step(world.seed % 3)
    world.step(world.last_tick + 50, [{"op": "dig", "x": x, "y": 0} for x in (1, 2, 3)])
    world.apply({"op": "say", "text": "too late"})
    return world

serve_keeper(play)
`,
  "keeper.py",
);

test("a keeper in Python plays the same games as one that speaks the protocol", {
  skip: withoutPackage(),
}, async () => {
  const keeper = `PYTHONDONTWRITEBYTECODE=1 PYTHONPATH="${pythonSettings.PYTHONPATH}" /usr/bin/python3 ${pythonScript}`;
  const args = [file, "--seeds", "1..3", "--vary", "rules.dig_power=0,3", "--jobs", "2"];
  const out = newFolder();
  const { status, stderr } = await runProgram(["sweep", ...args, "--keeper", keeper, "--out", out]);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /loading.*a library/s);
  assert.equal(read(out), read(await sweep(...args, "--keeper", digger(3))));
});

test("two keepers are compared on the same seeds", async () => {
  const { status, stdout } = await runProgram([
    "compare",
    file,
    "--keeper-a",
    digger(0),
    "--keeper-b",
    digger(3),
    "--seeds",
    "1..10",
  ]);
  assert.equal(status, 1);
  assert.match(stdout, /the dungeon wins +0% +100% .*higher in B/);
});

test("a keeper that fails, answers amiss or plays another world is refused", async () => {
  const complaint = (keeper) => refusal("sweep", file, "--seeds", "4", "--keeper", keeper, "--out", newFolder());
  assert.match(await complaint("exit 1"), /on seed 4, it ended without an answer/);
  assert.match(await complaint("read line; echo [1]"), /expected one line of .*not: \[1\]/);
  assert.match(await complaint(digger(1, `'{"commands": [{"op": "dug"}]}'`)), /as its keeper played it: \/commands\/0/);
  assert.match(await complaint(digger(1, `'{"tick": 9, "hash": "a"}'`)), /do not lead to its hash at tick 9/);
});
