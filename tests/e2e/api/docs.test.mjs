// The examples and tables in the server's pages, against the real program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { aimedAt, blocksOf, runCommands } from "../support/manual.mjs";
import { runProgram } from "../support/program.mjs";
import { cave } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";

const page = (name) => readFileSync(`docs/${name}.md`, "utf8");
const firstBlock = (name, language) => blocksOf(`docs/${name}.md`, language)[0];

test("the first world in rest.md works as typed, and its error is a real one", async (t) => {
  const server = await serverFor(t);
  await runCommands(aimedAt(server, blocksOf("docs/rest.md", "sh").join("")));
  assert.deepEqual(
    (await server.ok("GET", "/v1/worlds")).items.map((world) => world.tick),
    [40],
  );
  const { body } = await server.post("/v1/worlds", { body: { ...cave, sead: 1 } });
  assert.deepEqual(body, JSON.parse(firstBlock("rest", "json")));
});

test("the messages in stream.md are accepted", async (t) => {
  const server = await serverFor(t);
  const world = await server.createWorld({ ...cave, map: { rows: [...cave.map.rows, "###########"] } });
  const stream = await server.watch(world.id);
  const requests = blocksOf("docs/stream.md", "json").find((block) => block.includes('"subscribe"'));
  for (const line of requests.trim().split("\n")) {
    const { id: _, ...message } = JSON.parse(line);
    assert.equal((await stream.request(message)).ok, true, line);
  }
});

test("the deltas in stream.md are the ones that a server sends", async (t) => {
  const server = await serverFor(t);
  const world = await server.createWorld({
    map: { rows: ["#E###", "#...#", "#####"], nutrient: 3 },
    creatures: [{ species: "slime", x: 1, y: 1, direction: "right" }],
  });
  const [full, compact] = blocksOf("docs/stream.md", "json").slice(0, 2).map(JSON.parse);
  const [fullStream, compactStream] = await Promise.all(
    [{}, { form: "compact", events: "" }].map((query) => server.watch(world.id, { query })),
  );
  const stepIn = (stream) => stream.until(() => stream.messages.find((message) => message.steps?.length));
  await server.ok("POST", `${world.path}/step`, { ticks: 20 });
  const { game: _, ...sent } = await stepIn(fullStream);
  assert.deepEqual(sent, full);
  assert.deepEqual(await stepIn(compactStream), compact);
});

test("every option and metric is in the docs", async (t) => {
  const server = await serverFor(t);
  const options = (await runProgram(["serve", "--help"])).stdout.match(/--(?!help)[a-z-]+/g);
  const metrics = (await server.ok("GET", "/metrics")).match(/(?<=# TYPE )\w+/g);
  for (const name of [...options, ...metrics]) assert.ok(page("server").includes(`\`${name}\``), name);
});
