// Worlds that grow past the server's limits as they are played.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/problems.mjs";
import { cave, crowd, dig } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

const mebibyte = 2 ** 20;
const batch = (make) => ({ ticks: 0, commands: Array.from({ length: 1000 }, (_, index) => make(index)) });

test("--max-world-disk stops one world just past its value, and drops nothing", async (t) => {
  const server = await serverFor(t, { args: ["--max-world-disk", "1"] });
  const [world, other] = [await server.createWorld(cave), await server.createWorld(cave)];
  await server.ok("POST", `${world.path}/step`, { ticks: 10 });
  const past = await server.ok("GET", `${world.path}/state?tick=5`);
  const paint = { op: "set_cell", x: 0, y: 0, nutrient: 3 };
  const refused = await until(async () => {
    const response = await server.post(`${world.path}/step`, { body: batch(() => paint) });
    return response.status === 200 ? undefined : response;
  });
  const tooLarge = { code: "world_too_large", words: /1048576 bytes \(--max-world-disk\)/ };
  assertProblem(refused, 507, tooLarge);

  // A logged command counts as its text and 40 bytes. The scenario takes a few thousand more.
  const full = await server.ok("GET", world.path);
  const commandBytes = JSON.stringify(paint).length + 40;
  const logBytes = (full.seq - full.tick) * commandBytes;
  assert.ok(logBytes > mebibyte - 10_000 && logBytes <= mebibyte + 1000 * commandBytes, `${logBytes} bytes`);
  assertProblem(await server.post(`${world.path}/commands`, { body: { op: "remove", id: 1 } }), 507, tooLarge);
  assertProblem(await server.post(`${world.path}/step`), 507, tooLarge);
  assert.deepEqual(await server.ok("GET", `${world.path}/state?tick=5`), past);
  await server.ok("POST", `${other.path}/commands`, dig);

  await server.stop();
  const roomier = await serverFor(t, { args: ["--max-world-disk", "2"], dataDir: server.dataDir });
  assert.equal((await roomier.ok("GET", world.path)).metrics.hash, full.metrics.hash);
  await roomier.ok("POST", `${world.path}/commands`, dig);
});

// The stored world leaves memory when it outgrows it, unless it is watched.
for (const [name, query, isWatched] of [
  ["an ephemeral world", { ephemeral: true }, true],
  ["a stored world", {}, false],
]) {
  test(`remove mends ${name} that has outgrown --max-memory`, async (t) => {
    const swarm = { ...crowd(1, 20, 1000), commands: [{ at: 1, op: "spawn", species: "walker", count: 9000 }] };
    const [server, roomy] = [await serverFor(t, { args: ["--max-memory", "2"] }), await serverFor(t)];
    const [world, twin] = [await server.createWorld(swarm, query), await roomy.createWorld(swarm)];
    const stream = isWatched ? await server.watch(world.id) : undefined;
    const step = (body) => server.post(`${world.path}/step`, { body });
    await step({ ticks: 1 });
    await until(async () => (await step({ ticks: 0 })).status !== 200);
    assertProblem(await step({ ticks: 1 }), 503, { code: "memory_full" });
    assertProblem(await step({ ticks: 0, commands: [{ op: "remove", id: 1 }, dig] }), 503, { code: "memory_full" });

    await roomy.ok("POST", `${twin.path}/step`, { ticks: 1 });
    const onBoth = async (call, body) => {
      await server.ok("POST", `${world.path}/${call}`, body);
      await roomy.ok("POST", `${twin.path}/${call}`, body);
    };
    // A read that is refused must not take a removal with it.
    await Promise.all([server.get(world.path), onBoth("commands", { op: "remove", id: 9001 })]);
    for (let first = 1; first < 8000; first += 1000) {
      await onBoth(
        "step",
        batch((index) => ({ op: "remove", id: first + index })),
      );
    }
    // The frames that tell of the removals count too, until they are sent.
    await until(async () => (await server.metric("undercroft_memory_bytes")) <= 2 * mebibyte);
    await onBoth("step", { ticks: 1500 });
    const state = await server.ok("GET", `${world.path}/state`);
    assert.equal(state.creatures.length, 1000);
    assert.equal(state.hash, (await roomy.ok("GET", twin.path)).metrics.hash);
    await stream?.assertShows(state);
  });
}

const small = { args: ["--max-memory", "16"] };
const growing = (count, more) => ({
  ...crowd(count, 64, 1000),
  commands: [{ at: 1, op: "spawn", species: "walker", count: more }],
});

test("a world that nearly fills --max-memory loads again after a restart", async (t) => {
  const server = await serverFor(t, { args: ["--max-memory", "32"] });
  const world = await server.createWorld(growing(1, 140_000));
  await server.ok("POST", `${world.path}/step`);
  const { hash } = (await server.ok("GET", world.path)).metrics;
  await server.restart();
  assert.equal((await server.ok("GET", world.path)).metrics.hash, hash);
});

test("an ephemeral world that finds no room to go back to its last tick does so later", async (t) => {
  const server = await serverFor(t, small);
  const create = (scenario) => server.createWorld(scenario, { ephemeral: true });
  const world = await create(growing(80_000, 400_000));
  const { hash } = (await server.ok("GET", world.path)).metrics;
  const hogs = await Promise.all(Array.from({ length: 7 }, () => create(growing(1, 14_000))));
  for (const hog of hogs) await server.ok("POST", `${hog.path}/step`);
  await server.ok("PATCH", world.path, { running: true });
  await until(async () => (await server.metric("undercroft_loaded_worlds")) === hogs.length);
  assertProblem(await server.get(world.path), 503, { code: "memory_full" });

  for (const hog of hogs) await server.ok("DELETE", hog.path);
  assert.equal((await server.ok("GET", world.path)).metrics.hash, hash);
});

for (const ephemeral of [false, true]) {
  test(`a retry does not repeat the commands of a step that ran out of memory (ephemeral: ${ephemeral})`, async (t) => {
    const server = await serverFor(t, small);
    const world = await server.createWorld(growing(1, 400_000), { ephemeral });
    const step = (key, body) => server.post(`${world.path}/step`, { body, headers: { "idempotency-key": key } });
    const commands = [{ op: "spawn", species: "walker" }];
    assert.equal((await step("whole", { ticks: 0, commands })).status, 200);
    assertProblem(await step("cut", { ticks: 1, commands }), 503, { code: "memory_full" });
    assertProblem(await step("cut", { ticks: 1, commands }), 409, { code: "interrupted" });
    assert.equal((await step("whole", { ticks: 0, commands })).status, 200);
    assert.equal((await server.ok("GET", world.path)).seq, 2);
  });
}
