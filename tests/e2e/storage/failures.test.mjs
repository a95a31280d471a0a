// Each way that storage can fail gets a clear error, and harms nothing else.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertProblem } from "../support/problems.mjs";
import { runProgram, scratchFolder } from "../support/program.mjs";
import { cave, dig, farm } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

const databaseOf = (server) => join(server.dataDir, "undercroft.db");
const serveAgain = (server) => runProgram(["serve", "--port", "0", "--data", server.dataDir]);
const hashOf = async (server, world) => (await server.ok("GET", world.path)).metrics.hash;

test("a second server on the same folder is refused, and the first goes on", async (t) => {
  const server = await serverFor(t);
  const world = await server.createWorld(cave);
  const second = await serveAgain(server);
  assert.equal(second.status, 3);
  assert.match(second.stderr, /in use by another undercroft server/);
  await server.ok("POST", `${world.path}/commands`, dig);
});

test("a folder of a newer format is refused, and left as it is", async (t) => {
  const server = await serverFor(t);
  await server.createWorld(cave);
  await server.stop();
  const userVersionOffset = 60;
  const bytes = readFileSync(databaseOf(server));
  bytes.writeUInt32BE(999, userVersionOffset);
  writeFileSync(databaseOf(server), bytes);

  const refused = await serveAgain(server);
  assert.equal(refused.status, 3);
  assert.match(refused.stderr, /format 999, written by a newer undercroft/);
  assert.deepEqual(readFileSync(databaseOf(server)), bytes);
});

test("a damaged world says so and can be deleted, and its neighbour is unharmed", async (t) => {
  const server = await serverFor(t);
  const [damaged, sound] = [await server.createWorld(farm), await server.createWorld(cave)];
  for (const world of [damaged, sound]) await server.ok("POST", `${world.path}/step`, { ticks: 50 });
  const hash = await hashOf(server, sound);
  // After its two lines of text, a recording holds the scenario as it is stored, which nothing can replace.
  const { bytes: recording } = await server.get(`${damaged.path}/recording`);
  const scenario = recording.subarray(recording.indexOf("\n", recording.indexOf("\n") + 1) + 1);
  await server.stop();
  const bytes = readFileSync(databaseOf(server));
  const place = bytes.indexOf(scenario.subarray(0, 64));
  assert.ok(place > 0);
  bytes[place + 63] ^= 0xff;
  writeFileSync(databaseOf(server), bytes);
  await server.start();

  assertProblem(await server.get(damaged.path), 500, { code: "world_damaged", words: /its scenario/ });
  await until(() => new RegExp(`${damaged.id}.*damaged`).test(server.log), "the damage to be logged");
  const { items } = await server.ok("GET", "/v1/worlds");
  assert.equal(items.find(({ id }) => id === damaged.id).stopped.code, "world_damaged");
  assert.equal(await hashOf(server, sound), hash);
  await server.ok("DELETE", damaged.path);
  assert.equal((await server.ok("GET", "/v1/worlds")).items.length, 1);
});

test("on a full disk, writes are refused and undone, worlds pause, and all goes on once there is room", async (t) => {
  const server = await serverFor(t);
  const [world, running] = [await server.createWorld(cave), await server.createWorld({ ...farm, waves: [] })];
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", `${server.process.pid}`, `--fsize=${bytes}:`]);
  await server.ok("PATCH", running.path, { running: true });
  const viewer = await server.watch(world.id);
  limitFiles(1);

  assertProblem(await server.post(`${world.path}/commands`, { body: dig }), 507, { code: "disk_full" });
  assert.equal(await hashOf(server, world), world.metrics.hash);
  assert.equal((await viewer.closed()).reason, "world_stopped");
  assertProblem(await server.post("/v1/worlds", { body: cave }), 507, { code: "disk_full" });
  assertProblem(await server.put("/v1/scenarios/mine", { body: cave }), 507, { code: "disk_full" });
  assertProblem(await server.delete(world.path), 507, { code: "disk_full" });
  const paused = await until(async () => {
    const now = await server.ok("GET", running.path);
    return now.running ? undefined : now;
  });
  assert.equal(paused.stopped.code, "disk_full");
  assert.equal((await server.ok("GET", "/v1/worlds")).items.length, 2);
  const ephemeral = await server.createWorld(cave, { ephemeral: true });
  await server.ok("POST", `${ephemeral.path}/commands`, dig);

  limitFiles("unlimited");
  await server.ok("POST", `${world.path}/commands`, dig);
  assert.equal((await server.ok("PATCH", running.path, { running: true })).stopped, null);
  const hash = await hashOf(server, ephemeral);
  await server.kill();
  await server.start();
  assert.equal(await hashOf(server, world), hash);
});

// The command that follows it sees a small disk of its own at that folder.
const onSmallDisk = (folder) => [
  "unshare",
  "-rm",
  "sh",
  "-c",
  'mount -t tmpfs -o size=24m x "$0" && exec "$@"',
  folder,
];
const noSmallDisk = spawnSync("unshare", [...onSmallDisk(scratchFolder()).slice(1), "true"]).status !== 0;

test("a large world can be deleted on a full disk, which gets its room back", { skip: noSmallDisk }, async (t) => {
  const dataDir = scratchFolder();
  const server = await serverFor(t, { dataDir, wrapper: onSmallDisk(dataDir) });
  const disk = `/proc/${server.process.pid}/root${dataDir}`;
  const [large, small] = [await server.createWorld(cave), await server.createWorld(cave)];
  const commands = Array.from({ length: 1000 }, () => ({ op: "order", id: 1, state: "controlled" }));
  const grow = () => server.post(`${large.path}/step`, { body: { ticks: 0, commands } });
  for (let round = 0; round < 65; round++) assert.equal((await grow()).status, 200);
  assert.throws(() => writeFileSync(join(disk, "filler"), Buffer.alloc(24 << 20)), { code: "ENOSPC" });
  assertProblem(await until(() => grow().then((answer) => answer.status !== 200 && answer)), 507);

  await server.ok("DELETE", large.path);
  const { bavail, bsize } = statfsSync(disk);
  assert.ok(bavail * bsize > 3e6, `${bavail * bsize} bytes are free`);
  await server.ok("POST", `${small.path}/commands`, dig);
  assert.equal((await server.ok("PUT", large.path, cave)).seq, 0);
});

test("a week of a quiet world takes little disk", async (t) => {
  const server = await serverFor(t);
  const world = await server.createWorld(cave);
  await server.ok("POST", `${world.path}/step`, { ticks: 7 * 24 * 72_000 });
  const { items } = await server.ok("GET", `${world.path}/series?metrics=population.slime`);
  assert.ok(items.length > 256 && items.length <= 513, `${items.length} points`);
  await server.stop();
  assert.ok(statSync(databaseOf(server)).size < 500_000);
});
