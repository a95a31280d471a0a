// The TypeScript client as users get it: packed, and installed outside the checkout.
import assert from "node:assert/strict";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import WebSocket from "ws";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { aimedAt, blocksOf } from "../support/manual.mjs";
import { runTool, scratchFolder } from "../support/program.mjs";
import { serverFor } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

const project = scratchFolder();
const installed = join(project, "node_modules/undercroft-client");

before(async () => {
  const checkout = scratchFolder();
  for (const path of ["proto/typescript", "tsconfig.json"]) cpSync(path, join(checkout, path), { recursive: true });
  symlinkSync(resolve("node_modules"), join(checkout, "node_modules"));
  const packed = await runTool(["npm", "pack", "--silent", "./proto/typescript"], checkout);
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  await runTool(["npm", "install", "--offline", "--no-audit", join(checkout, packed.trim())], project);
  symlinkSync(resolve("node_modules/ws"), join(project, "node_modules/ws"));
});

async function clientOf(server) {
  const { Client } = await import(pathToFileURL(join(installed, "dist/index.js")));
  return new Client(server.url, server.token, WebSocket);
}

function assertMirrors(mirror, { seq, game, creatures, map }) {
  assert.deepEqual({ seq: mirror.seq, game: mirror.game }, { seq, game });
  assert.deepEqual(mirror.creatures, new Map(creatures.map((creature) => [creature.id, creature])));
  for (const [index, glyph] of [...map.rows.join("")].entries()) {
    const [x, y] = [map.x + (index % map.width), map.y + Math.floor(index / map.width)];
    const terrain = { "#": "soil", X: "bedrock", ".": "floor", _: "crawlway" }[glyph];
    const held = { nutrient: map.nutrient[index], mana: map.mana[index], lichen: map.lichen[index] ?? -1 };
    assert.deepEqual(mirror.cell(x, y), { x, y, terrain, ...held });
  }
  assert.equal(mirror.cell(map.x + map.width, map.y), undefined);
}

test("the example in docs/typescript.md compiles against the package's types, and runs in Node", async (t) => {
  const server = await serverFor(t);
  writeFileSync(join(project, "example.ts"), aimedAt(server, blocksOf("docs/typescript.md", "ts").join("")));
  writeFileSync(join(project, "ws.d.ts"), 'declare module "ws";');
  const options = ["--strict", "--skipLibCheck", "--module", "nodenext"];
  await runTool([resolve("node_modules/.bin/tsc"), ...options, "example.ts", "ws.d.ts"], project);
  assert.match(await runTool([process.execPath, "example.js"], project), /^600 .*slime/s);
});

const CROWD = {
  map: { generate: { kind: "caves", width: 150, height: 120 }, nutrient: [0, 9] },
  creatures: [
    { species: "slime", count: 6000 },
    { species: "beetle", count: 200 },
  ],
};

for (const form of ["compact", "full"]) {
  test(`the mirror of the ${form} form equals the state, whole and in a region`, async (t) => {
    const client = await clientOf(await serverFor(t));
    const world = client.world((await client.createWorld({ scenario: CROWD }, { ephemeral: true })).id);
    const told = new Map();
    const delta = ([{ creatures, removed }]) => {
      for (const creature of creatures) told.set(creature.id, creature);
      for (const id of removed) told.delete(id);
    };
    const stream = world.watch({ form }, { delta });
    t.after(() => stream.close());
    await stream.ready();
    for (const region of [undefined, { x: 20, y: 30, width: 40, height: 25 }]) {
      if (region) await stream.subscribe({ region });
      for (const ticks of [1, 7, 45]) {
        told.clear();
        await stream.step(ticks);
        assertMirrors(stream.mirror, await world.state(undefined, region));
        for (const [id, creature] of told) assert.deepEqual(creature, stream.mirror.creatures.get(id));
      }
      assert.ok(told.size > 0);
    }
    const [id] = stream.mirror.creatures.keys();
    await stream.command({ op: "remove", id });
    assert.equal(stream.mirror.creatures.has(id), false);
    await assert.rejects(stream.command({ op: "remove", id }), { code: "no_such_creature" });
  });
}

test("a stream outlives a restart and a refused change, and ends with its world", async (t) => {
  const server = await serverFor(t, { token: "sesame" });
  const client = await clientOf(server);
  const world = client.world((await client.createWorld({ name: "garden" })).id);
  const heard = [];
  const stream = world.watch({}, { interrupted: () => heard.push("cut"), ended: ({ code }) => heard.push(code) });
  t.after(() => stream.close());
  await stream.ready();
  await assert.rejects(stream.subscribe({ fps: 0 }), { code: "invalid_message" });
  await server.restart();
  await until(() => heard.includes("cut"));
  await server.ok("POST", `/v1/worlds/${(await client.worlds())[0].id}/step`, { ticks: 50 });
  await stream.ready();
  await stream.step(5);
  assertMirrors(stream.mirror, await world.state());
  await world.delete();
  await until(() => heard.includes("no_such_world"));
  await assert.rejects(stream.ready(), { status: 404 });
});

test("it works in a browser, with no bundler", async (t) => {
  const server = await serverFor(t);
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await openPage(browser, `${server.url}/healthz`);
  await page.route("**/dist/*.js", (route) =>
    route.fulfill({ path: join(installed, new URL(route.request().url()).pathname) }),
  );
  const { mirrored, creatures } = await page.evaluate(async () => {
    const { Client } = await import("/dist/index.js");
    const client = new Client(location.origin);
    const world = client.world((await client.createWorld({ name: "garden" })).id);
    const stream = world.watch();
    const mirror = await stream.ready();
    await stream.step(100);
    return { mirrored: [...mirror.creatures.values()].sort((a, b) => a.id - b.id), ...(await world.state()) };
  });
  assert.ok(creatures.length > 0);
  assert.deepEqual(mirrored, creatures);
});
