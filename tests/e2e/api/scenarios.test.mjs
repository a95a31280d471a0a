// The scenario library, the routes that leave no world behind, and the contracts themselves.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { Parser } from "@asyncapi/parser";
import { assertProblem } from "../support/problems.mjs";
import { output, writeScratch } from "../support/program.mjs";
import { cave, crowd, farm } from "../support/scenarios.mjs";
import { startServer } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

const names = async (query = "") => (await server.ok("GET", `/v1/scenarios${query}`)).items.map((item) => item.name);

test("every built-in is listed, and makes a world by name", async () => {
  const builtIn = await names();
  const files = readdirSync("scenarios").filter((name) => name.endsWith(".json"));
  assert.deepEqual(builtIn, files.map((name) => name.replace(".json", "")).sort());
  for (const name of builtIn) {
    const byName = await server.createWorld(name, { ephemeral: true });
    const byBody = await server.createWorld(await server.ok("GET", `/v1/scenarios/${name}`), { ephemeral: true });
    assert.equal(byName.metrics.hash, byBody.metrics.hash, name);
  }
  const page = await server.ok("GET", "/v1/scenarios?limit=2");
  assert.deepEqual(await names(`?cursor=${page.next_cursor}`), builtIn.slice(2));
  assertProblem(await server.put("/v1/scenarios/Garden", { body: cave }), 409, { code: "built_in" });
  assertProblem(await server.delete("/v1/scenarios/garden"), 409, { code: "built_in" });
});

test("a saved scenario outlives a restart, comments and all", async () => {
  const path = "/v1/scenarios/my-cave";
  const source = `// Mine\n${JSON.stringify(cave)}`;
  assert.equal((await server.put(path, { body: farm })).status, 201);
  assert.equal((await server.put(path, { body: source })).status, 200);
  assertProblem(await server.put(path, { body: { map: 3 } }), 400, { pointer: "/map" });
  assertProblem(await server.put("/v1/scenarios/..%2Fx", { body: cave }), 400);
  await server.restart();
  assert.deepEqual(await server.ok("GET", path), cave);
  assert.equal(await server.ok("GET", `${path}?source`), source);
  const entry = (await server.ok("GET", "/v1/scenarios")).items.find((item) => item.name === "my-cave");
  assert.deepEqual(entry, { name: "my-cave", title: "Cave", description: "", built_in: false });
  assert.equal((await server.createWorld("my-cave")).name, "Cave");
  assert.equal((await server.delete(path)).status, 204);
  assertProblem(await server.get(path), 404);
  assertProblem(await server.delete(path), 404);
});

test("of saves that began from one version of a scenario, one alone goes through", async () => {
  const path = "/v1/scenarios/contested";
  const changed = { code: "scenario_changed" };
  const race = async (headers, firstSeed) => {
    const bodies = [0, 1, 2, 3].map((n) => ({ ...cave, seed: firstSeed + n }));
    const answers = await Promise.all(bodies.map((body) => server.put(path, { body, headers })));
    const winner = answers.findIndex(({ status }) => status < 300);
    for (const answer of answers.filter((_, n) => n !== winner)) assertProblem(answer, 412, changed);
    const saved = await server.get(path);
    assert.deepEqual([saved.body, saved.headers.etag], [bodies[winner], answers[winner].headers.etag]);
    assert.equal(saved.headers["cache-control"], "no-store");
    return { "if-match": saved.headers.etag };
  };
  const stale = await race({ "if-none-match": "*" }, 10);
  const fresh = await race(stale, 20);
  assertProblem(await server.delete(path, { headers: stale }), 412, changed);
  assert.equal((await server.delete(path, { headers: fresh })).status, 204);
  assertProblem(await server.put(path, { body: cave, headers: fresh }), 412, changed);
});

test("validate gives every mistake at once, or the warnings", async () => {
  assert.deepEqual(await server.ok("POST", "/v1/validate", cave), { valid: true, warnings: [] });
  const mistaken = await server.post("/v1/validate", { body: { ...cave, seed: -1, tiks: 3 } });
  for (const pointer of ["/seed", "/tiks"]) assertProblem(mistaken, 400, { pointer });
  const walledOff = { map: { rows: ["E.#.K"] }, waves: [{ at: 1, party: ["swordsman"] }] };
  assert.match((await server.ok("POST", "/v1/validate", walledOff)).warnings[0].message, /king/);
});

test("a recording that is posted as a scenario is named, with the route that opens it", async () => {
  const body = "undercroft recording 1\n{}\n\0";
  for (const path of ["/v1/worlds", "/v1/validate", "/v1/runs", "/v1/previews"]) {
    assertProblem(await server.post(path, { body }), 400, { words: /this is a recording.*POST \/v1\/recordings/ });
  }
});

test("a preview shows what a new world would, and leaves none", async () => {
  const worlds = await server.metric("undercroft_worlds");
  const preview = await server.ok("POST", "/v1/previews?seed=5&region=2,2,9,9", farm);
  assert.equal(await server.metric("undercroft_worlds"), worlds);
  const world = await server.createWorld(farm, { seed: 5 });
  assert.deepEqual(preview.state, await server.ok("GET", `${world.path}/state?region=2,2,9,9`));
  assert.deepEqual(preview.rules, await server.ok("GET", `${world.path}/rules`));
});

test("a run judges its expectations", async () => {
  const expecting = (min) => ({ ...cave, ticks: 10, expect: [{ at: 5, metric: "population.slime", min }] });
  assert.equal((await server.ok("POST", "/v1/runs", expecting(1))).passed, true);
  const { passed, seed, failures } = await server.ok("POST", "/v1/runs?seed=3", expecting(2));
  assert.deepEqual([passed, seed, failures[0].pointer, failures[0].tick], [false, 3, "/expect/0", 5]);
});

test("a run stops when its client goes", async () => {
  const memory = () => server.metric("undercroft_memory_bytes");
  const idle = await memory();
  const client = new AbortController();
  const run = server.post("/v1/runs?ticks=50000000", { body: crowd(2000, 64), signal: client.signal });
  await until(async () => (await memory()) > idle);
  client.abort();
  await assert.rejects(run);
  await until(async () => (await memory()) <= idle);
});

test("the served schema is the one that `undercroft schema` prints", async () => {
  assert.deepEqual(await server.ok("GET", "/v1/scenario.schema.json"), JSON.parse(await output("schema")));
});

test("the served contracts stand alone, and the stream's passes its linter", async () => {
  const { openapi, asyncapi } = server.contracts;
  for (const document of [openapi, asyncapi]) {
    for (const [, reference] of JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)) {
      const found = reference.split("/").reduce((place, key) => place?.[key], { "#": document });
      assert.ok(found, reference);
    }
  }
  const complaints = (await new Parser().validate(asyncapi)).filter(({ severity }) => severity <= 1);
  assert.deepEqual(
    complaints.map(({ message, path }) => `${path.join("/")}: ${message}`),
    [],
  );
});

test("every route takes the parameters that the contract gives it", async () => {
  for (const { method, template, parameters } of server.contracts.operations()) {
    const query = parameters.filter((parameter) => parameter.in === "query").map(({ name }) => `${name}=1`);
    const { text } = await server.request(method, `${template.replace(/{\w+}/g, "0")}?${query.join("&")}`);
    assert.doesNotMatch(text, /unknown parameter|takes no parameters/, `${method} ${template}`);
  }
});

test("a level is imported as the command line does it, from the files that were sent and no others", async () => {
  const post = (body) => server.post("/v1/imports", { body });
  const vault = "tests/levels/vault.tmx";
  const { body: imported } = await post({ files: [{ name: vault, text: readFileSync(vault, "utf8") }] });
  assert.equal(imported.scenario, await output("import", vault));
  await server.ok("POST", "/v1/validate", imported.scenario);

  const layer = { __identifier: "walls", __type: "IntGrid", __gridSize: 8, __cWid: 2, __cHei: 1, intGridCsv: [1, 0] };
  const text = JSON.stringify({ identifier: "B", layerInstances: [layer] });
  const onDisk = writeScratch(text, "b.ldtkl");
  const levels = [{ identifier: "A" }, { identifier: "B", externalRelPath: onDisk }];
  const project = { name: "p.ldtk", text: JSON.stringify({ levels, url: "https://" }).padEnd(2_000_000) };
  assertProblem(await post({ files: [project] }), 400, { code: "invalid_level", words: /with "level": A, B$/ });
  assertProblem(await post({ files: [project], level: "B" }), 400, { words: /b\.ldtkl is not among the files/ });
  const { body: second } = await post({ files: [project, { name: "b.ldtkl", text }], level: "B" });
  assert.deepEqual(JSON.parse(second.scenario).map.rows, ["#."]);
  const named = { name: "p.ldtk", text: JSON.stringify({ levels: [{ identifier: "A" }, { identifier: "B--level" }] }) };
  assertProblem(await post({ files: [named] }), 400, { words: /with "level": A, B--level$/ });
  assertProblem(await post({ files: [] }), 400, { pointer: "/files" });
});
