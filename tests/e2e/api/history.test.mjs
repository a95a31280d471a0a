// The past of a played world: states, events, series, forks, exported scenarios and recordings.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertProblem } from "../support/problems.mjs";
import { runProgram, writeScratch } from "../support/program.mjs";
import { cave, crowd, farm } from "../support/scenarios.mjs";
import { serverFor, startServer } from "../support/server.mjs";

// They fall before, on and after the keyframes, which are 3,600 ticks apart.
const stops = [0, 1, 99, 100, 777, 3599, 3600, 3601, 7500];
const commandsAt = {
  99: [{ op: "spawn", species: "lizardman", count: 30 }],
  777: [{ op: "set_rules", rules: { species: { slime: { max_hp: 30 } } } }],
  3600: [{ op: "spawn", species: "slime", count: 5 }],
};

let server;
let world;
const states = new Map();

/** Takes a world through the stops after `from`, and gives its state at each. */
async function play(path, from) {
  const seen = new Map();
  for (const tick of stops.filter((stop) => stop > from)) {
    await server.ok("POST", `${path}/step`, { ticks: tick - ([...seen.keys()].at(-1) ?? Math.max(from, 0)) });
    for (const command of commandsAt[tick] ?? []) await server.ok("POST", `${path}/commands`, command);
    seen.set(tick, await server.ok("GET", `${path}/state`));
  }
  return seen;
}

before(async () => {
  server = await startServer();
  world = await server.createWorld(farm);
  for (const [tick, state] of await play(world.path, -1)) states.set(tick, state);
});
after(() => server.stop());

test("a past state is what the world showed then, also after a restart", async () => {
  await server.restart();
  for (const [tick, state] of states)
    assert.deepEqual(await server.ok("GET", `${world.path}/state?tick=${tick}`), state);
  const future = await server.get(`${world.path}/state?tick=7501`);
  assert.ok(future.status >= 400 && /7500/.test(future.body.detail), future.text);
});

test("a fork at any past tick goes on exactly as the original did", async () => {
  for (const tick of stops.slice(0, -1)) {
    const fork = await server.post(`${world.path}/fork`, { body: { tick } });
    assert.deepEqual([fork.status, fork.body.tick, fork.body.metrics.hash], [201, tick, states.get(tick).hash]);
    for (const [later, state] of await play(fork.headers.location, tick)) {
      assert.equal(state.hash, states.get(later).hash, `forked at ${tick}, seen at ${later}`);
    }
  }
});

test("a fork's rules patch is logged as set_rules, and leaves the original alone", async () => {
  const rules = { species: { slime: { step_ticks: 3 } } };
  const fork = `/v1/worlds/${(await server.ok("POST", `${world.path}/fork`, { tick: 100, rules })).id}`;
  assert.deepEqual((await server.ok("GET", `${fork}/scenario`)).commands.at(-1), { at: 100, op: "set_rules", rules });
  const stepTicks = async (path) => (await server.ok("GET", `${path}/rules`)).species.slime.step_ticks;
  assert.equal(await stepTicks(fork), 3);
  assert.equal(await stepTicks(world.path), (await server.ok("GET", "/v1/rules")).species.slime.step_ticks);
});

test("an exported scenario passes `undercroft test`, and fails once it is changed", async () => {
  for (const query of ["", "?tick=777"]) {
    const scenario = await server.ok("GET", `${world.path}/scenario${query}`);
    const passed = await runProgram(["test", writeScratch(scenario)]);
    assert.equal(passed.status, 0, passed.stdout + passed.stderr);
    assert.equal((await runProgram(["test", writeScratch({ ...scenario, commands: [] })])).status, 1);
  }
});

test("events are filtered and paged over the whole past", async () => {
  const { metrics } = states.get(7500);
  const deaths = await server.allPages(`${world.path}/events?types=death&limit=37`);
  const counted = Object.entries(metrics).filter(([name]) => /^deaths\.[^.]+$/.test(name));
  assert.equal(
    deaths.length,
    counted.reduce((sum, [, count]) => sum + count, 0),
  );
  assert.ok(deaths.length > 37);
  const between = deaths.filter(({ tick }) => tick >= 300 && tick <= 4000);
  assert.deepEqual(await server.allPages(`${world.path}/events?types=death&from=300&to=4000`), between);
  const life = await server.allPages(`${world.path}/events?creature=${deaths[0].id}&to=${deaths[0].tick}`);
  assert.ok(life.length > 1 && life.every(({ id, target }) => [id, target].includes(deaths[0].id)));
  const marks = (await server.ok("GET", `${world.path}/marks`)).items;
  assert.ok(marks.some(({ type, tick }) => type === "wave_start" && tick === 100));
});

test("pages far from a keyframe, and among many commands, join up exactly", async () => {
  const { path } = await server.createWorld(crowd(300, 20));
  await server.ok("POST", `${path}/step`, { ticks: 500 });
  const commands = Array.from({ length: 1000 }, (_, x) => ({ op: "set_cell", x: x % 20, y: 0, terrain: "floor" }));
  const moves = [];
  for (let step = 0; step < 12; step++) {
    const { metrics } = await server.ok("POST", `${path}/step`, { ticks: 1, commands });
    moves.push(metrics["events.move"]);
    await server.ok("POST", `${path}/commands`, { op: "remove", id: step + 1 });
  }
  const events = await server.allPages(`${path}/events?types=move&from=502&limit=10000`);
  assert.equal(events.length, moves.at(-1) - moves[0]);
  assert.deepEqual(await server.allPages(`${path}/events?types=move&from=502&limit=700`), events);
  const series = await server.allPages(`${path}/series?metrics=hash&from=500&every=1`);
  assert.equal(series.length, 13);
  assert.equal(series.at(-1).hash, (await server.ok("GET", `${path}/state`)).hash);
  assert.equal(series[5].hash, (await server.ok("GET", `${path}/state?tick=505`)).hash);
});

test("a series agrees with the states", async () => {
  const name = "population.slime";
  const samples = await server.allPages(`${world.path}/series?metrics=${name}&every=100&limit=20`);
  assert.equal(samples.length, 76);
  for (const tick of [0, 100, 3600, 7500]) {
    assert.deepEqual(samples[tick / 100], { tick, [name]: states.get(tick).metrics[name] });
  }
});

test("a recording comes back as the same world with the same past, and a damaged one is refused", async () => {
  const { bytes, headers } = await server.get(`${world.path}/recording`);
  assert.equal(headers["content-disposition"], `attachment; filename="${world.id}.ucr"`);
  const copy = `/v1/worlds/${(await server.ok("POST", "/v1/recordings", bytes)).id}`;
  for (const tick of [777, 7500])
    assert.deepEqual(await server.ok("GET", `${copy}/state?tick=${tick}`), states.get(tick));
  for (const body of [bytes.subarray(0, -9), farm]) assertProblem(await server.post("/v1/recordings", { body }), 400);
});

test("the rules are given as they were at a past tick", async (t) => {
  const own = await serverFor(t);
  const { path } = await own.createWorld(cave);
  await own.ok("POST", `${path}/step`, { ticks: 5 });
  const before = await own.ok("GET", `${path}/rules`);
  await own.ok("POST", `${path}/step`, { ticks: 5, commands: [{ op: "set_rules", rules: { poke_hp: 77 } }] });
  assert.deepEqual(await own.ok("GET", `${path}/rules?tick=4`), before);
  assert.equal((await own.ok("GET", `${path}/rules?tick=5`)).poke_hp, 77);
});

test("a world keeps its date, its parent and a new name, in lists too and across a restart", async (t) => {
  const own = await serverFor(t);
  const parent = await own.createWorld(cave);
  assert.match(parent.created, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
  assert.equal(parent.parent, undefined);
  await own.ok("POST", `${parent.path}/step`, { ticks: 30 });
  const rules = { species: { slime: { hp: 18 } } };
  const fork = await own.ok("POST", `${parent.path}/fork`, { id: "child", tick: 20, rules });
  assert.deepEqual(fork.parent, { id: parent.id, tick: 20, rules });
  assert.equal((await own.ok("PATCH", "/v1/worlds/child", { name: "Tougher slimes" })).name, "Tougher slimes");
  const passing = await own.ok("POST", `${parent.path}/fork`, { ephemeral: true });
  assert.deepEqual(passing.parent, { id: parent.id, tick: 30 });
  assert.equal((await own.ok("PATCH", `/v1/worlds/${passing.id}`, { name: "Passing" })).name, "Passing");

  await own.restart();
  const listed = (await own.ok("GET", "/v1/worlds")).items.find(({ id }) => id === "child");
  assert.deepEqual([listed.name, listed.created, listed.parent], ["Tougher slimes", fork.created, fork.parent]);
});
