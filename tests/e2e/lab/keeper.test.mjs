// A keeper that is another program, in sweeps and comparisons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { output, refusal, runProgram, writeScratch } from "../support/program.mjs";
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

test("a keeper that fails, chatters or plays another world is refused", async () => {
  const complaint = (keeper) => refusal("sweep", file, "--seeds", "4", "--keeper", keeper, "--out", newFolder());
  assert.match(await complaint("exit 1"), /on seed 4, it ended without an answer/);
  assert.match(await complaint("read line; echo hello"), /expected one line of .*not: hello/);
  assert.match(await complaint(digger(1, `'{"commands": [{"op": "dug"}]}'`)), /as its keeper played it: \/commands\/0/);
  assert.match(await complaint(digger(1, `'{"tick": 9, "hash": "a"}'`)), /do not lead to its hash at tick 9/);
});
