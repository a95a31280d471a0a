// What a world's guests may use, and how a game waits for its player.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withTokens } from "../support/greed.mjs";
import { assertProblem } from "../support/problems.mjs";
import { cave, crowd } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

const tooMany = { code: "too_many_requests" };
const king = { op: "place_king", x: 4, y: 2 };
const act = { op: "act", id: 99, wait: true };
const shared = async (server, query) => withTokens(server, await server.createWorld(cave, query));

test("a player past the share of commands is refused, and nobody else is", async (t) => {
  const server = await serverFor(t);
  const [world, other] = [await shared(server, { ephemeral: true }), await shared(server)];
  const stream = await server.watch(world.id, { token: world.play });
  const batch = { type: "step", ticks: 0, commands: Array(1000).fill(king) };
  await until(async () => (await stream.request(batch)).code === tooMany.code);
  const refused = await server.post(`${world.path}/commands`, { token: world.play, body: king });
  assertProblem(refused, 429, tooMany);
  assert.match(refused.headers["retry-after"], /^[1-9]\d*$/);
  assertProblem(await server.post(`${world.path}/commands`, { token: world.hero, body: act }), 409);

  await server.ok("POST", `${world.path}/commands`, king);
  assert.equal((await server.get(world.path, { token: world.watch })).status, 200);
  assert.equal((await server.post(`${other.path}/commands`, { token: other.play, body: king })).status, 200);
});

test("the heroes' player can use up neither the keeper's commands nor the keeper's keys", async (t) => {
  const server = await serverFor(t);
  const raid = { map: { rows: ["E....K"] }, waves: [{ at: 0, party: ["mage"] }] };
  const world = await withTokens(server, await server.createWorld(raid));
  const give = (token, body, key) =>
    server.post(`${world.path}/commands`, { token, body, headers: { "idempotency-key": key } });
  const step = { op: "act", id: 1, step: "right" };
  const first = await give(world.hero, step, "1");
  assert.equal(first.status, 200);
  await server.restart();
  assert.deepEqual((await give(world.hero, step, "1")).body, first.body);

  const stream = await server.watch(world.id, { token: world.hero });
  const batch = { type: "step", ticks: 0, commands: Array(1000).fill(act) };
  await until(async () => (await stream.request(batch)).code === tooMany.code);
  assertProblem(await give(world.hero, step, "2"), 429, tooMany);
  assertProblem(await give(world.play, { op: "dig", x: 2, y: 0 }, "1"), 409, { code: "not_soil" });
});

test("a world's guests hold at most a quarter of the connections", async (t) => {
  const server = await serverFor(t, { args: ["--max-connections", "12"] });
  const [world, other] = [await shared(server), await shared(server)];
  const watch = ({ id, watch: token }) => server.watch(id, { token });
  const streams = [await watch(world), await watch(world), await watch(world)];
  await assert.rejects(watch(world), ({ response }) => response.status === 429);
  assertProblem(await server.get(world.path, { token: world.play }), 429, tooMany);
  await Promise.all([watch(other), server.watch(world.id)]);
  await streams[0].close();
  await until(async () => (await server.get(world.path, { token: world.play })).status === 200);
});

test("a run that waits for its player pauses when the last one leaves, and at a restart", async (t) => {
  const server = await serverFor(t);
  const [left, attended, plain] = [await shared(server), await shared(server), await shared(server)];
  const summary = (world) => server.ok("GET", world.path);
  await server.watch(attended.id, { token: attended.play });
  const player = await server.watch(left.id);
  await server.watch(left.id, { token: left.watch });
  await server.ok("PATCH", plain.path, { running: true });
  for (const { path } of [attended, left]) await server.ok("PATCH", path, { running: true, wait_for_player: true });
  await server.ok("PATCH", left.path, { speed: 2 });

  await player.close();
  await until(async () => !(await summary(left)).running);
  assert.equal((await summary(left)).stopped.code, "no_player");
  assert.equal((await summary(attended)).running, true);

  await server.kill();
  await server.start();
  assert.deepEqual([(await summary(attended)).running, (await summary(plain)).running], [false, true]);
});

test("long ticks of small worlds hold up neither /healthz nor another world", async (t) => {
  const server = await serverFor(t, { args: ["--threads", "1", "--network-threads", "1"] });
  const commands = [
    { at: 1, op: "spawn", species: "slime", count: 200_000 },
    ...Array.from({ length: 40 }, (_, hp) => ({ at: 1, op: "set_rules", rules: { poke_hp: hp } })),
  ];
  const slow = await server.createWorld({ ...crowd(1, 10), commands }, { ephemeral: true });
  const quiet = await server.createWorld(cave, { ephemeral: true });
  const before = await server.metric("undercroft_memory_bytes");
  const step = server.ok("POST", `${slow.path}/step`);
  await until(async () => (await server.metric("undercroft_memory_bytes")) > before + 2 ** 20);
  await server.ok("GET", "/healthz");
  await server.ok("POST", `${quiet.path}/step`);
  assert.equal(await server.metric("undercroft_ticks_total"), 1, "the long tick is still under way");
  await step;
});
