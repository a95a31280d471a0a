// The stream, over real sockets, with the `ws` library as its client.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { assertProblem } from "../support/problems.mjs";
import { isSanitized } from "../support/program.mjs";
import { cave, crowd, dig, farm } from "../support/scenarios.mjs";
import { serverFor, startServer } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

// The stalled reader always fills every buffer. STALL_SECONDS=60 also keeps it stalled for that long.
const stallSeconds = Number(process.env.STALL_SECONDS ?? 0);

let server;
before(async () => {
  // On a slow machine, filling the buffers alone could outlast the pings.
  server = await startServer({ args: stallSeconds > 0 ? [] : ["--ping-timeout", "100000"] });
});
after(() => server.stop());

const stateOf = (world, region) => server.ok("GET", `${world.path}/state${region ? `?region=${region}` : ""}`);
const pace = (world, settings) => server.ok("PATCH", world.path, settings);
const typesOf = (messages) => messages.map((message) => message.type);

test("snapshot plus deltas is W/state at every tick, whenever a client joins and whatever it watches", async () => {
  const world = await server.createWorld(farm);
  const regions = [undefined, "5,3,20,11", "30,20,99,99"];
  const viewers = [];
  for (let round = 0; round < 60; round++) {
    if (round % 10 === 0) {
      const region = regions[(round / 10) % regions.length];
      viewers.push({
        region,
        stream: await server.watch(world.id, { query: { fps: 240, ...(region && { region }) } }),
      });
    }
    const commands = [{ op: "dig", x: (round * 7) % 41, y: (round * 5) % 31 }];
    await server.ok("POST", `${world.path}/step`, { ticks: [1, 3, 20, 47][round % 4], commands });
    for (const { region, stream } of viewers) {
      const state = await stateOf(world, region);
      // A result comes after every frame that is due.
      await stream.request({ type: "step", ticks: 0 });
      stream.mirror.assertEquals(state);
    }
  }
  for (const { stream } of viewers) {
    assert.deepEqual([stream.mirror.snapshots, stream.mirror.deltas > 0], [1, true]);
    await stream.close();
  }
});

test("at max speed, through joins, reconnects and region changes, each frame is W/state of its tick", async () => {
  const world = await server.createWorld(crowd(300, 48));
  const steady = await server.watch(world.id, { keep: false });
  await pace(world, { running: true, speed: "max" });
  for (const region of [
    [0, 0, 48, 48],
    [10, 10, 9, 30],
    [40, 0, 30, 5],
  ]) {
    const stream = await server.watch(world.id, { keep: false });
    await stream.request({ type: "subscribe", region });
    const { deltas } = stream.mirror;
    await stream.until(() => stream.mirror.deltas >= deltas + 3);
    stream.socket.terminate();
    await stream.closed();
    const { tick } = stream.mirror;
    stream.mirror.assertEquals(await server.ok("GET", `${world.path}/state?tick=${tick}&region=${region}`));
  }
  await pace(world, { running: false });
  await steady.assertShows(await stateOf(world));
  assert.ok(steady.mirror.deltas < steady.mirror.tick, "frames were merged");
  await steady.close();
});

test("a stalled reader holds up nobody, costs bounded memory, and is told what it missed", async () => {
  const world = await server.createWorld(crowd(1000, 64), { ephemeral: true });
  const stalled = await server.watch(world.id, { keep: false, query: { bytes_per_second: 64 << 20 } });
  const driver = await server.watch(world.id, { keep: false });
  await stalled.until(() => stalled.mirror.snapshots);
  stalled.socket.pause();
  const dropped = () => server.metric("undercroft_dropped_frames_total");
  const tick = () => driver.request({ type: "step" });
  const droppedBefore = await dropped();
  await until(async () => (await tick()) && (await dropped()) > droppedBefore);

  const residentBefore = server.residentBytes();
  const bytesBefore = driver.bytes;
  while (driver.bytes - bytesBefore < 40e6) await tick();
  await pace(world, { running: stallSeconds > 0 });
  await pause(1000 * stallSeconds);
  await pace(world, { running: false });
  if (!isSanitized()) assert.ok(server.residentBytes() - residentBefore < 16e6);
  assert.equal(driver.mirror.snapshots, 1);

  stalled.socket.resume();
  await stalled.assertShows(await stateOf(world));
  assert.ok(stalled.bytes < driver.bytes / 2);
  assert.ok(stalled.mirror.missed.some(({ from_tick, to_tick }) => from_tick < to_tick));
  await Promise.all([stalled.close(), driver.close()]);
});

test("large frames are split, and a large map waits for a region", async () => {
  const world = await server.createWorld(crowd(20_000, 600), { ephemeral: true });
  const stream = await server.watch(world.id);
  await stream.request({ type: "step" });
  assert.deepEqual(typesOf(stream.messages), ["hello", "result"]);
  assert.equal(stream.mirror.hello.needs_region, true);
  assert.equal((await stream.request({ type: "subscribe", region: [0, 0, 513, 512] })).ok, false);
  await stream.request({ type: "subscribe", region: { x: 100, y: 200, width: 300, height: 250 } });
  await stream.request({ type: "step" });
  for (const type of ["snapshot", "delta"]) assert.ok(stream.messages.some((each) => each.type === type && each.more));
  stream.mirror.assertEquals(await stateOf(world, "100,200,300,250"));
  await stream.close();
});

test("each request gets one result, after the delta that it caused", async () => {
  const world = await server.createWorld(cave);
  const stream = await server.watch(world.id);
  assert.deepEqual(await stream.request({ type: "command", ...dig }).then(({ ok, tick }) => [ok, tick]), [true, 0]);
  assert.deepEqual(typesOf(stream.messages), ["hello", "snapshot", "delta", "result"]);
  assert.equal(stream.messages[2].cells.find(({ x, y }) => x === dig.x && y === dig.y).terrain, "floor");
  assert.equal((await stream.request({ type: "command", ...dig })).code, "not_soil");

  // More at once than the server reads ahead.
  const results = await Promise.all(Array.from({ length: 300 }, () => stream.request({ type: "step" })));
  assert.deepEqual(
    results.map((result) => result.tick),
    results.map((_, index) => index + 1),
  );
  assert.equal(stream.messages.filter((message) => message.type === "result").length, 302);
  await stream.close();
});

test("a new species is announced before any of its creatures", async () => {
  const stream = await server.watch((await server.createWorld(cave)).id);
  const commands = [
    { op: "set_rules", rules: { species: { newt: { hp: 5 } } } },
    { op: "spawn", species: "newt" },
  ];
  await stream.request({ type: "step", ticks: 1, commands });
  assert.equal(stream.messages[2].type, "hello");
  assert.ok([...stream.mirror.creatures.values()].some(({ species }) => species === "newt"));
  await stream.close();
});

test("the steps of a client that has gone are cancelled, however many it had sent", async () => {
  // With no region it is sent nothing, so no failed write gives it away.
  const world = await server.createWorld(crowd(2000, 520), { ephemeral: true });
  const stream = await server.watch(world.id);
  const start = await server.metric("undercroft_ticks_total");
  for (let sent = 0; sent < 200; sent++) stream.socket.send('{"type":"step","ticks":100000000}');
  await until(async () => (await server.metric("undercroft_ticks_total")) > start + 20);
  stream.socket.terminate();
  assert.ok((await server.ok("POST", `${world.path}/step`)).tick < 100_000_000);
});

test("a region may reach as far past the map as a client's integers do", async () => {
  const world = await server.createWorld(cave);
  for (const far of [2n ** 31n - 1n, 2n ** 63n - 1n]) {
    for (const [region, width] of [
      [`1,1,${far},${far}`, 10],
      [`${far},0,${far},5`, 0],
    ]) {
      const state = await stateOf(world, region);
      assert.equal(state.map.width, width);
      assert.deepEqual((await server.ok("POST", `/v1/previews?region=${region}`, cave)).state, state);
      const stream = await server.watch(world.id, { query: { region } });
      await stream.assertShows(state);
      await stream.close();
    }
  }
});

test("a bad message is named, changes nothing, and leaves the socket open", async () => {
  const world = await server.createWorld(cave);
  const stream = await server.watch(world.id);
  for (const [message, words] of [
    [{ type: "comand" }, /command/],
    [{ type: "command", op: "dig", x: "2", y: 2 }, /\/x/],
    [{ type: "step", tick: 5 }, /ticks/],
    [{ type: "subscribe", events: ["mov"] }, /move/],
    [{ type: "subscribe", fps: 0 }, /\/fps/],
  ]) {
    const result = await stream.request(message);
    assert.equal(result.ok, false);
    assert.match(result.detail, words);
  }
  for (const text of ["{", "[]", "", "[".repeat(100_000)]) stream.socket.send(text);
  await stream.until(() => stream.messages.filter(({ id, ok }) => id === null && ok === false).length === 4);
  assert.equal((await stream.request({ type: "step", ticks: 0 })).seq, world.seq);
  await stream.close();
});

test("a filter picks the events, which are those of W/events", async () => {
  const world = await server.createWorld(farm);
  const some = await server.watch(world.id, { query: { events: "death,birth" } });
  const none = await server.watch(world.id, { query: { events: "" } });
  await some.request({ type: "step", ticks: 700 });
  await none.assertShows(await stateOf(world));
  const { items } = await server.ok("GET", `${world.path}/events?types=death,birth&from=1&limit=10000`);
  assert.ok(items.length > 0);
  assert.deepEqual(
    some.messages.flatMap((message) => message.events ?? []),
    items,
  );
  assert.equal(none.mirror.events, 0);
  await Promise.all([some.close(), none.close()]);
});

test("a stream that cannot open is refused in HTTP", async () => {
  const world = await server.createWorld(cave);
  const refusal = (id, query) => server.watch(id, { query }).catch((error) => error.response);
  assertProblem(await refusal("nowhere"), 404);
  assertProblem(await refusal(world.id, { region: "1" }), 400, { pointer: "?region" });
  assertProblem(await server.get(`${world.path}/stream`), 426, { words: /WebSocket/ });
  const keyless = { connection: "Upgrade", upgrade: "websocket" };
  assertProblem(await server.get(`${world.path}/stream`, { headers: keyless }), 426);
});

test("each way of closing has its code, and a client can come back after a restart", async () => {
  const [doomed, kept] = [await server.createWorld(cave), await server.createWorld(farm)];
  const [first, second, third] = await Promise.all([doomed, kept, kept].map((world) => server.watch(world.id)));
  await server.delete(doomed.path);
  assert.deepEqual(await first.closed(), { code: 4004, reason: "world_deleted" });
  second.socket.send(Buffer.from([0xff]), { binary: false });
  assert.equal((await second.closed()).code, 1007);
  await third.request({ type: "step", ticks: 200 });
  await server.restart();
  assert.deepEqual(await third.closed(), { code: 1001, reason: "server_stopping" });
  third.mirror.assertEquals(await stateOf(kept));
  const again = await server.watch(kept.id);
  await again.assertShows(await stateOf(kept));
  await again.close();
  await until(async () => (await server.metric("undercroft_viewers")) === 0);
});

test("a peer that answers no pings is dropped, and one that does stays", async (t) => {
  const strict = await serverFor(t, { args: ["--ping-timeout", "10"] });
  const world = await strict.createWorld(cave);
  const alive = await strict.watch(world.id);
  const dead = await strict.watch(world.id, { autoPong: false });
  assert.equal((await dead.closed()).code, 1006);
  assert.equal((await alive.request({ type: "step" })).ok, true);
  assert.equal(await strict.metric("undercroft_viewers"), 1);
});
