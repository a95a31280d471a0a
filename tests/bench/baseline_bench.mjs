// CPU a run through `sweep --jobs 1`, start-up and report included, beside the special-purpose wolf-sheep loop and
// the same model written by hand on EnTT, whose headers are in $ENTT_INCLUDE.
// The targets are 1.6 times the baseline for wolf-sheep, and 2.2 for an action of the garden.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { program, scratchFolder } from "../e2e/support/program.mjs";

const ROUNDS = 5;

const peerAt = (path) => (size, runs) => JSON.parse(execFileSync(path, [size, runs]));
const baseline = peerAt(join(dirname(program), "wolf_sheep_baseline"));

function buildEntt(headers) {
  const path = join(scratchFolder(), "wolf_sheep_entt");
  const flags = ["-std=c++20", "-O3", "-DNDEBUG", `-I${headers}`];
  execFileSync(process.env.CXX ?? "g++", [...flags, "tests/bench/wolf_sheep_entt.cpp", "-o", path]);
  return peerAt(path);
}
const entt = process.env.ENTT_INCLUDE ? buildEntt(process.env.ENTT_INCLUDE) : undefined;

function sweep(scenario, runs) {
  const folder = scratchFolder();
  const command = [program, "sweep", scenario, "--seeds", `1..${runs}`, "--jobs", "1", "--out", folder];
  const timed = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@" &>/dev/null', "bash", ...command]);
  if (timed.status !== 0) throw new Error(`this failed: ${command.join(" ")}`);
  const [user, system] = String(timed.stderr).split(" ").map(Number);
  const [header, ...rows] = readFileSync(join(folder, "runs.csv"), "utf8").trim().split(/\r?\n/);
  const mean = (name) => {
    const column = header.split(",").indexOf(name);
    return rows.reduce((sum, row) => sum + Number(row.split(",")[column]), 0) / runs;
  };
  const cpu_ms = (1000 * (user + system)) / runs;
  return { cpu_ms, actions: mean("actions"), sheep: mean("population.sheep"), wolves: mean("population.wolf") };
}

// They take turns, so that a slow spell of the machine falls on all.
function race(...sides) {
  const rounds = Array.from({ length: ROUNDS }, () => sides.map((side) => side()));
  return sides.map((_, side) => rounds.map((round) => round[side]).sort((a, b) => a.cpu_ms - b.cpu_ms)[0]);
}

for (const [size, runs] of [
  ["small", 4000],
  ["large", 200],
]) {
  const sides = { baseline, Undercroft: () => sweep(`wolf-sheep-${size}`, runs), ...(entt && { EnTT: entt }) };
  const results = race(...Object.values(sides).map((side) => () => side(size, runs)));
  for (const [i, name] of Object.keys(sides).entries()) {
    const { cpu_ms, actions, sheep, wolves } = results[i];
    console.log(
      `wolf-sheep-${size}, ${name}: ${cpu_ms.toFixed(3)} ms a run, ${(cpu_ms / results[0].cpu_ms).toFixed(2)} times the`,
      `baseline. Mean actions ${actions.toFixed(0)}, sheep ${sheep.toFixed(1)}, wolves ${wolves.toFixed(1)}`,
    );
  }
}

const [theirs, ours] = race(
  () => baseline("large", 100),
  () => sweep("garden", 6),
).map((side) => (1e6 * side.cpu_ms) / side.actions);
console.log(
  `garden: ${ours.toFixed(1)} ns an action, ${(ours / theirs).toFixed(2)} times the baseline's ${theirs.toFixed(1)}`,
);
