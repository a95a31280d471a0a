// A world with reactions, statuses and counters, through the stream, the inspector, the past, forks and exports.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runProgram, writeScratch } from "../support/program.mjs";
import { serverFor } from "../support/server.mjs";

const infection = JSON.parse(readFileSync("scenarios/mechanics/infection.json", "utf8").replace(/^ *\/\/.*/gm, ""));
infection.rules.counters = { bells: 0 };
infection.rules.species.peasant.meta = { Sprite: "peasant.png" };
infection.rules.reactions = JSON.parse(
  '{"ring": {"on": {"type": "signal", "name": "bell"}, "then": [{"op": "add", "counter": "bells", "amount": 1}]}}',
);

test("mechanics are streamed, explained, rewound, forked and exported", async (t) => {
  const server = await serverFor(t);
  const world = await server.createWorld(infection);
  const streams = [await server.watch(world.id), await server.watch(world.id, { query: { form: "compact" } })];
  const commands = [
    { op: "give", id: 1, status: "sick", ticks: 70 },
    { op: "spawn", species: "peasant", name: "Hob" },
    { op: "signal", name: "bell" },
    { op: "say", text: "Bring out your dead" },
  ];
  const states = [];
  for (const step of [{ ticks: 45, commands }, { ticks: 100 }, { ticks: 200 }]) {
    await server.ok("POST", `${world.path}/step`, step);
    states.push(await server.ok("GET", `${world.path}/state`));
    for (const stream of streams) await stream.assertShows(states.at(-1));
  }
  const [early, , last] = states;
  assert.deepEqual(early.creatures[0].statuses, ["sick"]);
  assert.equal(early.creatures.at(-1).name, "Hob");
  assert.equal(early.metrics["counter.bells"], 1);
  const rules = await server.ok("GET", `${world.path}/rules`);
  assert.deepEqual(rules.species.ghoul.meta, { Sprite: "peasant.png" });

  const turned = await server.ok("GET", `${world.path}/creatures/1`);
  assert.deepEqual(turned.reactions[0], { name: "turn", tick: 70, count: 1 });
  const said = await server.ok("GET", `${world.path}/events?types=say`);
  assert.equal(said.items[0].text, "Bring out your dead");

  await server.restart();
  assert.deepEqual(await server.ok("GET", `${world.path}/state?tick=${early.tick}`), early);
  const fork = await server.ok("POST", `${world.path}/fork`, { tick: early.tick });
  const stepped = await server.ok("POST", `/v1/worlds/${fork.id}/step`, { ticks: last.tick - early.tick });
  assert.equal(stepped.metrics.hash, last.hash);
  const exported = await runProgram(["test", writeScratch(await server.ok("GET", `${world.path}/scenario`))]);
  assert.equal(exported.status, 0, exported.stdout);
});
