// What earlier versions stored must open in this one. tests/fixtures/make.mjs made each fixture.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runProgram, scratchFolder, writeScratch } from "../support/program.mjs";
import { cave, dig } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";

const fixtures = readdirSync("tests/fixtures", { withFileTypes: true }).filter((entry) => entry.isDirectory());
assert.ok(fixtures.length > 0);

async function assertIsPlayedWorld(server, path, expected) {
  const { creatures, game, hash, tick } = await server.ok("GET", `${path}/state`);
  assert.equal(tick, expected.tick);
  assert.equal(game.dig_power, expected.dig_power);
  assert.equal(
    creatures.map(({ id, species, x, y, hp }) => `${id} ${species} ${x},${y} ${hp}`).join("; "),
    expected.creatures,
  );
  const { items } = await server.ok("GET", `${path}/series?metrics=population.slime&every=400`);
  assert.equal(items.map((point) => point["population.slime"]).join(" "), expected.slimes);
  assert.equal((await server.ok("GET", `${path}/rules`)).species.slime.hp, 18);

  const past = await server.ok("GET", `${path}/state?tick=500`);
  assert.deepEqual([past.hash, hash], [expected.hash_at_500, expected.hash], "this world's past must replay the same");
  if ((await server.ok("GET", "/v1/info")).engine_revision !== expected.engine_revision) {
    assert.equal((await server.ok("GET", path)).engine_changed_tick, expected.tick);
  }
  await server.ok("POST", `${path}/step`, { ticks: 200 });
  // Both ends of each stretch between keyframes, and the tick of the commands.
  for (const past of [0, 1, 1000, 3599, 3600, 3601, 3649, 3650, 3651]) {
    assert.equal((await server.ok("GET", `${path}/state?tick=${past}`)).exact, true, `tick ${past}`);
  }
  const replay = await runProgram(["test", writeScratch(await server.ok("GET", `${path}/scenario`))]);
  assert.equal(replay.status, 0, replay.stdout);
}

async function assertIsRaid(server, path, { tick, hash, hero, later }) {
  const state = await server.ok("GET", `${path}/state`);
  assert.deepEqual([state.tick, state.hash], [tick, hash]);
  const creature = await server.ok("GET", `${path}/creatures/${hero.id}`);
  assert.deepEqual({ ...creature, ...hero }, creature);
  await server.ok("POST", `${path}/step`, { ticks: later.tick - tick });
  assert.equal((await server.ok("GET", `${path}/state`)).hash, later.hash, "it must go on under its own rules");
  for (const past of [1, 3581, tick]) {
    assert.equal((await server.ok("GET", `${path}/state?tick=${past}`)).exact, true, `tick ${past}`);
  }
}

for (const { name } of fixtures) {
  const file = (base) => join("tests/fixtures", name, base);
  const expected = JSON.parse(readFileSync(file("expected.json")));

  test(`the data folder of ${name} opens`, async (t) => {
    const dataDir = scratchFolder();
    copyFileSync(file("undercroft.db"), join(dataDir, "undercroft.db"));
    const server = await serverFor(t, { dataDir });
    await assertIsPlayedWorld(server, "/v1/worlds/played", expected);
    assert.equal((await server.ok("GET", "/v1/scenarios/my-cave")).name, cave.name);
    await server.ok("POST", "/v1/worlds/untouched/commands", dig);
    const retry = await server.post("/v1/worlds/dug/commands", {
      body: dig,
      headers: { "Idempotency-Key": "first-dig" },
    });
    assert.deepEqual([retry.body.ok, retry.body.seq], [true, 1]);
    if (!expected.raid) return;
    await assertIsRaid(server, "/v1/worlds/raid", expected.raid);
    assert.equal((await server.ok("GET", "/v1/worlds/raid/access")).hero_token, expected.raid.hero_token);
  });

  test(`each world of ${name} has a hero token of its own, which lasts`, async (t) => {
    const dataDir = scratchFolder();
    copyFileSync(file("undercroft.db"), join(dataDir, "undercroft.db"));
    const server = await serverFor(t, { dataDir, token: "sesame" });
    const { items } = await server.ok("GET", "/v1/worlds");
    const accesses = () => Promise.all(items.map(({ id }) => server.ok("GET", `/v1/worlds/${id}/access`)));
    const first = await accesses();
    const tokens = first.flatMap((each) => [each.play_token, each.hero_token, each.watch_token]);
    for (const token of tokens) assert.match(token, /^[0-9a-f]{32}$/);
    assert.ok(items.length > 1 && new Set(tokens).size === tokens.length);
    await server.restart();
    assert.deepEqual(await accesses(), first);

    const path = `/v1/worlds/${items[0].id}`;
    const { creature: id } = await server.ok("POST", `${path}/commands`, { op: "spawn", species: "mage" });
    const give = (body) => server.post(`${path}/commands`, { body, token: first[0].hero_token });
    assert.deepEqual([(await give({ op: "act", id, wait: true })).status, (await give(dig)).status], [200, 403]);
  });

  test(`the recording of ${name} opens`, async (t) => {
    const server = await serverFor(t);
    const { id } = await server.ok("POST", "/v1/recordings", readFileSync(file("played.ucr")));
    await assertIsPlayedWorld(server, `/v1/worlds/${id}`, expected);
    if (!expected.raid) return;
    const raid = await server.ok("POST", "/v1/recordings", readFileSync(file("raid.ucr")));
    await assertIsRaid(server, `/v1/worlds/${raid.id}`, expected.raid);
  });
}
