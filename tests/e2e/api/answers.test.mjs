// What answers carry besides their subject: warnings, a step's view of the world, and compression.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { exchange } from "../support/http.mjs";
import { Mirror } from "../support/mirror.mjs";
import { assertProblem } from "../support/problems.mjs";
import { cave, crowd, dig, farm } from "../support/scenarios.mjs";
import { startServer } from "../support/server.mjs";

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

const IDLE = { dig_power: 999, species: { slme: { hp: 5 } } };
const pointersIn = ({ warnings = [] }) => warnings.map(({ pointer }) => pointer);

test("every answer to a patch of the rules carries its warnings", async (t) => {
  const expected = ["/rules/dig_power", "/rules/species/slme"];
  const command = { op: "set_rules", rules: IDLE };
  const post = async (path, body) => server.ok("POST", (await server.createWorld(cave)).path + path, body);
  const request = async (message) => {
    const stream = await server.watch((await server.createWorld(cave)).id);
    t.after(() => stream.close());
    return stream.request(message);
  };
  assert.deepEqual(pointersIn(await post("/commands", command)), expected);
  assert.deepEqual(pointersIn(await post("/fork", { rules: IDLE })), expected);
  assert.deepEqual((await post("/step", { commands: [dig, command] })).results.map(pointersIn), [[], expected]);
  assert.deepEqual(pointersIn(await request({ type: "command", ...command })), expected);
  assert.deepEqual(
    pointersIn(await request({ type: "step", commands: [dig, command] })),
    expected.map((pointer) => `/commands/1${pointer}`),
  );
  assert.equal((await post("/commands", { op: "set_rules", rules: { poke_hp: 3 } })).warnings, undefined);
});

test("every answer to a scenario carries what validate says of it", async () => {
  const scenario = { ...cave, map: { rows: ["#E###", "#.#K#"] }, rules: IDLE, creatures: [] };
  const { warnings } = await server.ok("POST", "/v1/validate", scenario);
  assert.ok(warnings.length >= 2);
  for (const call of ["POST /v1/worlds", "PUT /v1/worlds/warned", "POST /v1/previews", "PUT /v1/scenarios/warned"]) {
    assert.deepEqual((await server.ok(...call.split(" "), scenario)).warnings, warnings, call);
  }
  assert.equal((await server.ok("GET", "/v1/worlds/warned")).warnings, undefined);
});

test("a fork with a seed has its parent's past and a future of its own, which replays", async () => {
  const { path } = await server.createWorld(farm);
  await server.ok("POST", `${path}/step`, { ticks: 40 });
  const futureOf = async (seed) => {
    const fork = `/v1/worlds/${(await server.ok("POST", `${path}/fork`, { tick: 30, seed })).id}`;
    const { metrics } = await server.ok("POST", `${fork}/step`, { ticks: 100 });
    await server.ok("POST", `${fork}/step`);
    assert.equal((await server.ok("GET", `${fork}/state?tick=130`)).hash, metrics.hash);
    assert.deepEqual(await server.ok("GET", `${fork}/state?tick=29`), await server.ok("GET", `${path}/state?tick=29`));
    return metrics.hash;
  };
  const [same, first, again, second] = [await futureOf(null), await futureOf(1), await futureOf(1), await futureOf(2)];
  assert.equal((await server.ok("POST", `${path}/step`, { ticks: 90 })).metrics.hash, same);
  assert.equal(again, first);
  assert.equal(new Set([same, first, second]).size, 3);
});

test("a step answers with the state, or with the changes that lead to it", async () => {
  for (const region of ["", "&region=5,5,20,12"]) {
    const { path } = await server.createWorld(farm);
    const step = (query, body) => server.ok("POST", `${path}/step?${query}${region}`, body);
    const { state } = await step("with=state", { ticks: 3 });
    assert.deepEqual(state, await server.ok("GET", `${path}/state?${region}`));
    const mirror = new Mirror();
    mirror.apply({
      type: "hello",
      species: Object.keys((await server.ok("GET", `${path}/rules`)).species).map((name) => ({ name })),
    });
    mirror.apply({ ...state, type: "snapshot" });
    const commands = [{ op: "set_cell", x: 6, y: 6, terrain: "soil", nutrient: 9 }];
    for (const body of [{ ticks: 1 }, { ticks: 0, commands }, { ticks: 400 }, { ticks: 0 }]) {
      const { changes, changes_from_seq } = await step("with=changes&events=state", body);
      assert.equal(changes_from_seq, mirror.seq);
      assert.ok(changes.events.every(({ type }) => type === "state"));
      mirror.apply(changes);
      mirror.assertEquals(await server.ok("GET", `${path}/state?${region}`));
    }
    assert.ok(mirror.events > 0);
  }
});

test("the state stands in for changes that cannot be told", async () => {
  const { path } = await server.createWorld(cave);
  const step = async (options) => (await server.post(`${path}/step?with=changes`, options)).body;
  const headers = { "idempotency-key": "k" };
  const { changes, changes_from_seq: _, ...first } = await step({ headers });
  const { state, ...repeat } = await step({ headers });
  assert.deepEqual([repeat, state.seq], [first, changes.seq]);
  const patched = await step({ body: { commands: [{ op: "set_rules", rules: { species: { slime: { hp: 99 } } } }] } });
  assert.deepEqual([patched.changes, patched.state.creatures[0].max_hp], [undefined, 99]);
  for (const query of ["with=all", "region=0,0,1,1", "with=state&events=dig", "with=changes&events=dug"]) {
    assertProblem(await server.post(`${path}/step?${query}`), 400, { code: "invalid_query" });
  }
  assert.equal((await server.ok("GET", path)).tick, 2);
});

test("large answers are compressed for those who accept gzip", async () => {
  const get = (path, accepted) => exchange(server.url + path, { headers: { "accept-encoding": accepted } });
  for (const scenario of [crowd(20, 30), crowd(3000, 200)]) {
    const state = `${(await server.createWorld(scenario)).path}/state`;
    const plain = await get(state, "identity");
    for (const accepted of ["gzip", "br, GZIP ;q=0.5", "*"]) {
      const { headers, bytes } = await get(state, accepted);
      assert.deepEqual([headers["content-encoding"], headers.vary], ["gzip", "Accept-Encoding"]);
      assert.deepEqual(gunzipSync(bytes), plain.bytes);
      assert.ok(bytes.length < plain.bytes.length / 4);
    }
    for (const accepted of ["", "br", "gzip;q=0", "*, gzip; q=0.000"]) {
      assert.deepEqual((await get(state, accepted)).bytes, plain.bytes, accepted);
    }
  }
  assert.equal((await get("/healthz", "gzip")).headers["content-encoding"], undefined);
});
