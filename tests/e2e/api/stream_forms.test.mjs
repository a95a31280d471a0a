// The two forms of delta, the budget that merges them, and the memory that streams may hold.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import WebSocket from "ws";
import { assertProblem } from "../support/problems.mjs";
import { isSanitized } from "../support/program.mjs";
import { crowd, farm } from "../support/scenarios.mjs";
import { serverFor, startServer } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

const deltasOf = (stream) => stream.messages.filter(({ type }) => type === "delta");

/** Seeded whole numbers below a bound, and picks from a list. */
function randomFrom(seed) {
  let state = seed * 7919;
  const below = (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  return { below, oneOf: (choices) => choices[below(choices.length)] };
}

function randomCommand({ below, oneOf }) {
  const [x, y, id] = [below(41), below(31), 1 + below(90)];
  return oneOf([
    { op: "dig", x, y },
    { op: "dig", x, y },
    { op: "poke", x, y },
    { op: "spawn", species: oneOf(["slime", "larva", "wisp", "swordsman"]), count: 1 + below(5) },
    { op: "remove", id },
    { op: "order", id, state: "controlled" },
    { op: "upgrade", family: "slime" },
    { op: "set_rules", rules: { species: { slime: { hp: 10 + below(20) } } } },
  ]);
}

for (const seed of [1, 2, 3]) {
  test(`a mirror of each form is W/state, whatever happens and however it subscribes (seed ${seed})`, async () => {
    const random = randomFrom(seed);
    const { below, oneOf } = random;
    const world = await server.createWorld(farm, { seed, ephemeral: true });
    const anyRegion = () =>
      oneOf([
        [0, 0, 41, 31],
        [below(30), below(20), 1 + below(25), 1 + below(20)],
      ]);
    const viewers = [];
    for (let round = 0; round < 40; round++) {
      if (round % 7 === 0) {
        const query = { region: anyRegion(), form: ["compact", "full"][viewers.length % 2], fps: oneOf([20, 240]) };
        const stream = await server.watch(world.id, { query, keep: false, perMessageDeflate: below(2) === 0 });
        viewers.push({ region: query.region, stream });
      }
      if (below(5) === 0) {
        const viewer = oneOf(viewers);
        viewer.region = anyRegion();
        await viewer.stream.request({ type: "subscribe", region: viewer.region, form: oneOf(["full", "compact"]) });
      }
      // Several requests in a row, so that some frames are merged.
      for (let left = 1 + below(3); left > 0; left--) {
        const commands = Array.from({ length: below(3) }, () => randomCommand(random));
        const step = { ticks: oneOf([0, 1, 1, 4, 30]), commands };
        if (below(6) === 0) await viewers[0].stream.request({ type: "step", ...step });
        else await server.ok("POST", `${world.path}/step`, step);
      }
      for (const { region, stream } of viewers) {
        const state = await server.ok("GET", `${world.path}/state?region=${region}`);
        await stream.until(() => stream.mirror.seq === state.seq);
        // Under new rules a snapshot follows at the same seq, and the answer to any message comes after that.
        await stream.request({ type: "nothing" });
        stream.mirror.assertEquals(state);
      }
    }
    await Promise.all(viewers.map(({ stream }) => stream.close()));
  });
}

test("a mirror of each form follows statuses, names, doors and teleports", async () => {
  for (const file of readdirSync("scenarios/mechanics")) {
    const world = await server.createWorld(readFileSync(`scenarios/mechanics/${file}`), { ephemeral: true });
    const watch = (form) => server.watch(world.id, { keep: false, query: { form } });
    const streams = [await watch("full"), await watch("compact")];
    for (let round = 0; round < 20; round++) {
      await streams[0].request({ type: "step", ticks: 1 + 2 * round });
      await streams[1].request({ type: "step", ticks: 0 });
      const state = await server.ok("GET", `${world.path}/state`);
      for (const { mirror } of streams) assert.doesNotThrow(() => mirror.assertEquals(state), file);
    }
    await Promise.all(streams.map((stream) => stream.close()));
  }
});

test("both forms say where a step came from and how long it lasts, and the compact one says little else", async () => {
  const runner = { decay_hp: 0, step_ticks: 7, brain: { states: { go: { do: "go_to", cell: [8, 0] } } } };
  const world = await server.createWorld({
    map: { rows: ["........."] },
    rules: { species: { runner, statue: { decay_hp: 0 } } },
    creatures: [
      { species: "runner", x: 0, y: 0 },
      { species: "statue", x: 0, y: 0 },
      { species: "runner", x: 2, y: 0 },
    ],
  });
  await server.ok("POST", `${world.path}/step`, { ticks: 14 });
  const full = await server.watch(world.id, { query: { events: "" } });
  const compact = await server.watch(world.id, { query: { events: "", form: "compact" } });
  for (let tick = 0; tick < 7; tick++) await compact.request({ type: "step" });
  await full.assertShows(await server.ok("GET", `${world.path}/state`));

  const steps = deltasOf(compact).flatMap((delta) => delta.steps ?? []);
  assert.deepEqual(new Set(steps.map(({ dx, dy, ticks }) => `${dx} ${dy} ${ticks}`)), new Set(["1 0 7"]));
  assert.equal(steps.flatMap(({ gaps }) => gaps).length, 2);
  assert.deepEqual(new Set(deltasOf(compact).flatMap(Object.keys)), new Set(["type", "seq", "tick", "steps"]));
  const moved = deltasOf(full).flatMap((delta) =>
    delta.steps.flatMap(({ ids, ...step }) => ids.map((id) => [id, step])),
  );
  assert.deepEqual(Object.fromEntries(moved), { 1: { dx: 1, dy: 0, ticks: 7 }, 3: { dx: 1, dy: 0, ticks: 7 } });
  await Promise.all([full.close(), compact.close()]);
});

test("a large compact delta is split", async () => {
  const world = await server.createWorld(crowd(40_000, 200), { ephemeral: true });
  const stream = await server.watch(world.id, { query: { form: "compact", events: "" } });
  await stream.request({ type: "step" });
  assert.ok(deltasOf(stream).some(({ more }) => more));
  stream.mirror.assertEquals(await server.ok("GET", `${world.path}/state`));
  await stream.close();
});

test("a viewer is held to its bytes a second, however fast the world is run or another client steps it", async () => {
  const world = await server.createWorld(crowd(300, 48), { ephemeral: true });
  const bytesPerSecond = 100_000;
  const options = { keep: false, query: { events: "", fps: 240, bytes_per_second: bytesPerSecond } };
  const started = performance.now();
  const [viewer, bot] = [await server.watch(world.id, options), await server.watch(world.id, options)];
  for (let tick = 0; tick < 40; tick++) await bot.request({ type: "step" });
  assert.ok(bot.mirror.deltas >= 40);
  await server.ok("PATCH", world.path, { running: true, speed: "max" });
  const { deltas } = viewer.mirror;
  await viewer.until(() => viewer.mirror.deltas >= deltas + 4);
  // Beyond its rate it may have a second's worth in hand, the snapshot, the last frame, and those that were flushed.
  const allowance = bytesPerSecond + 5 * 55_000;
  assert.ok(viewer.bytes <= allowance + (bytesPerSecond * (performance.now() - started)) / 1000, `${viewer.bytes}`);
  await server.ok("PATCH", world.path, { running: false });
  await viewer.assertShows(await server.ok("GET", `${world.path}/state`));
  assert.equal(viewer.mirror.snapshots, 1);
  await Promise.all([viewer.close(), bot.close()]);
});

/** Opens a stream that is never read, and adds it to `sockets`. Gives the response only if it is refused. */
function stall({ url }, { path }, query, sockets) {
  const address = `${url.replace("http", "ws")}${path}/stream?${new URLSearchParams(query)}`;
  const socket = new WebSocket(address, { perMessageDeflate: false }).on("error", () => {});
  sockets.push(socket);
  const refused = once(socket, "unexpected-response").then(([, response]) => response);
  return Promise.race([refused, once(socket, "open").then(() => socket.pause())]);
}

test("guests who never read share their snapshots, and those who cannot are held to the guests' memory", async (t) => {
  const small = await serverFor(t, { token: "owner", args: ["--max-memory", "128"] });
  const world = await small.createWorld(crowd(50_000, 512), { ephemeral: true });
  const { watch_token: token } = await small.ok("GET", `${world.path}/access`);
  const sockets = [];
  const used = () => small.metric("undercroft_memory_bytes");
  const before = await used();
  for (let count = 0; count < 200; count++) assert.equal(await stall(small, world, { token }, sockets), undefined);
  assert.ok((await used()) - before < 30e6, `${(await used()) - before} bytes for one snapshot of 8 MB`);

  let width = 512;
  const refusal = await until(() => stall(small, world, { token, region: `0,0,${--width},512` }, sockets));
  assert.deepEqual([refusal.statusCode, "retry-after" in refusal.headers], [429, true]);
  if (!isSanitized()) assert.ok(small.residentBytes() < (1.25 * 128 + 64) * 2 ** 20);
  assert.equal((await small.ok("POST", `${world.path}/step`)).tick, 1);
  const owner = await small.watch(world.id, { keep: false, query: { region: "0,0,40,40" } });
  await owner.assertShows(await small.ok("GET", `${world.path}/state?region=0,0,40,40`));
  for (const socket of sockets) socket.terminate();
});

test("streams that have stalled give up their memory to another world", async (t) => {
  const small = await serverFor(t, { args: ["--max-memory", "64"] });
  const [hogged, other] = [await small.createWorld(crowd(20_000, 512)), await small.createWorld(crowd(20_000, 512))];
  await small.ok("PATCH", other.path, { running: true, speed: 0.01 });
  const sockets = [];
  let opened = 0;
  // Each snapshot is 4 MB, so they cannot all be held.
  for (let width = 512; width > 492; width--) {
    const refusal = await stall(small, hogged, { region: `0,0,${width},512` }, sockets);
    assert.equal(refusal?.statusCode ?? 503, 503);
    if (!refusal) opened++;
  }
  await until(async () => (await small.get(`${other.path}/state`)).status === 200);
  assert.ok((await small.metric("undercroft_viewers")) < opened);
  for (const socket of sockets) socket.terminate();
});

test("an unknown form, or a budget out of range, is refused", async () => {
  const world = await server.createWorld(farm);
  const refusal = (query) => server.watch(world.id, { query }).catch((error) => error.response);
  assertProblem(await refusal({ form: "tiny" }), 400, { pointer: "?form", words: /compact/ });
  assertProblem(await refusal({ bytes_per_second: 0 }), 400, { pointer: "?bytes_per_second" });
});
