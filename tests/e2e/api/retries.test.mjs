// Requests that make a world can be sent again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem } from "../support/problems.mjs";
import { cave, farm } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";

test("one Idempotency-Key makes one world, by any route, at once or after a restart", async (t) => {
  const server = await serverFor(t);
  const parent = await server.createWorld(cave);
  const recordingOf = async ({ path }) => (await server.get(`${path}/recording`)).bytes;
  const cases = [
    ["/v1/worlds", cave, farm],
    [`${parent.path}/fork`, { tick: 0 }, {}],
    ["/v1/recordings", await recordingOf(parent), await recordingOf(await server.createWorld(farm))],
  ];
  const send = (path, body) => server.post(path, { body, headers: { "idempotency-key": `for ${path}` } });
  const ids = [];
  for (const [path, body, otherBody] of cases) {
    const both = await Promise.all([send(path, body), send(path, body)]);
    assert.deepEqual(both.map(({ status }) => status).sort(), [200, 201]);
    ids.push(both[0].body.id);
    assertProblem(await send(path, otherBody), 409, { code: "idempotency_key_reused" });
  }
  await server.restart();
  for (const [path, body] of cases) assert.equal((await send(path, body)).body.id, ids.shift());
  assert.equal(await server.metric("undercroft_worlds"), 5);
});
