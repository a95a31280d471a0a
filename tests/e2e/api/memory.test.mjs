// Whatever is asked, the process stays within its limit on memory, and the right party gives way.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertPeakWithin, oversized, soak, spinners, startNeighbour, withTokens } from "../support/greed.mjs";
import { assertProblem } from "../support/problems.mjs";
import { cave, crowd } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

const full = { code: "memory_full" };

/** Runs `body` on a server with this --max-memory, and then checks its peak. */
const testUnder = (maxMemory, name, body) =>
  test(name, async (t) => {
    const server = await serverFor(t, { args: ["--max-memory", `${maxMemory}`, "--threads", "2"] });
    await body(server);
    assertPeakWithin(server, maxMemory);
  });

testUnder(16, "posted scenarios that grow past the limit are refused, and leave nothing behind", async (server) => {
  assertProblem(await server.post("/v1/runs", { body: oversized.doubling }), 503, full);
  assertProblem(await server.post("/v1/runs", { body: oversized.paths }), 503, full);
  assertProblem(await server.post("/v1/validate", { body: oversized.routes }), 503, full);
  await server.createWorld(crowd(20_000, 64));
});

testUnder(16, "bodies count while they are read", async (server) => {
  const body = Buffer.alloc(60 * 2 ** 20, " ");
  for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
    assertProblem(await server.post("/v1/recordings", { body, headers }), 503, full);
  }
});

testUnder(32, "a tick of a million events is paged and streamed a little at a time", async (server) => {
  const world = await server.createWorld(spinners(16_000));
  const stream = await server.watch(world.id);
  await server.ok("POST", `${world.path}/step`, { ticks: 2 });
  await stream.until(() => stream.messages.some(({ missed }) => missed));
  const page = (query) => server.ok("GET", `${world.path}/events?from=1&types=attack&${query}`);
  const { items, next_cursor: cursor } = await page("limit=4095");
  const rest = await page(`limit=5000&cursor=${cursor}`);
  assert.deepEqual([...items, ...rest.items], (await page("limit=9095")).items);
});

testUnder(16, "the export of a long log counts", async (server) => {
  const world = await server.createWorld(cave, { ephemeral: true });
  const commands = Array.from({ length: 1000 }, () => ({ op: "set_cell", x: 0, y: 0, nutrient: 3 }));
  for (let batch = 0; batch < 70; batch++) await server.ok("POST", `${world.path}/step`, { ticks: 0, commands });
  assertProblem(await server.get(`${world.path}/scenario`), 503, full);
  await server.ok("POST", `${world.path}/step`);
});

testUnder(16, "tiny worlds count in full, and share their rules", async (server) => {
  const create = () => server.post("/v1/worlds?ephemeral=true", { body: { map: { rows: ["."] } } });
  const refusal = await until(async () =>
    (await Promise.all(Array.from({ length: 20 }, create))).find(({ status }) => status !== 201),
  );
  assertProblem(refusal, 503, full);
  const worlds = await server.metric("undercroft_worlds");
  assert.ok(worlds > 100, `${worlds} worlds`);
});

for (const [name, mebibytes] of [
  ["just past the limit", 14],
  ["too far past the limit to finish its tick", 34],
]) {
  testUnder(48, `a world that grows ${name} goes on once there is room`, async (server) => {
    const used = async () => (await server.metric("undercroft_memory_bytes")) / 2 ** 20;
    const hogs = [];
    while ((await used()) < 42) hogs.push(await server.createWorld(crowd(20_000, 64), { ephemeral: true }));
    const count = Math.round((mebibytes * hogs.length * 20_000) / (await used()));
    const growing = { ...crowd(1, 64, 1000), commands: [{ at: 5, op: "spawn", species: "walker", count }] };
    const [world, neighbour] = [await server.createWorld(growing), await startNeighbour(server)];
    const listed = async () => (await server.ok("GET", "/v1/worlds")).items.find(({ id }) => id === world.id);
    await server.ok("PATCH", world.path, { running: true });
    const paused = await until(async () => ((await listed()).stopped ? listed() : undefined));
    assert.deepEqual([paused.running, paused.stopped.code], [false, "memory_full"]);
    assert.equal(paused.tick < 5, mebibytes > 30);
    assert.equal((await server.ok("GET", neighbour.path)).running, true);

    for (const hog of hogs) await server.ok("DELETE", hog.path);
    await until(async () => (await listed()).tick > paused.tick + 5);
    assert.equal((await listed()).stopped, null);
  });
}

testUnder(32, "a watcher's many replays pause no world", async (server) => {
  const [world, neighbour] = [
    await withTokens(server, await server.createWorld(crowd(10_000, 128))),
    await startNeighbour(server),
  ];
  await server.ok("POST", `${world.path}/step`, { ticks: 20 });
  const ask = () => server.get(`${world.path}/series?metrics=hash&every=10`, { token: world.watch });
  const statuses = new Set((await Promise.all(Array.from({ length: 400 }, ask))).map(({ status }) => status));
  assert.deepEqual([...statuses].sort(), [200, 429]);
  assert.equal((await server.ok("GET", neighbour.path)).stopped, null);
});

testUnder(64, "a short soak of greedy clients brings only refusals, and none to the neighbour", async (server) => {
  const neighbour = await startNeighbour(server);
  const codes = await soak(server, { seed: 1, rounds: 6 });
  assert.ok(codes.too_many_requests > 0 && codes.memory_full > 0, JSON.stringify(codes));
  assert.equal(await server.metric("undercroft_faults_total"), 0);
  const { running, stopped } = await server.ok("GET", neighbour.path);
  assert.deepEqual({ running, stopped }, { running: true, stopped: null });
});
