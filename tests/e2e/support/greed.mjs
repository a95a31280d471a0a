// Scenarios and clients that ask for more than a server has, and a seeded soak of them beside a quiet neighbour.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { isSanitized } from "./program.mjs";
import { head, rawConnection } from "./raw.mjs";
import { cave, crowd } from "./scenarios.mjs";

const open = (side) => ({ generate: { kind: "open", width: side, height: side } });
const maze = (side) => ({ generate: { kind: "maze", width: side, height: side } });
const doing = (state, settings) => ({ decay_hp: 0, step_ticks: 1, brain: { states: { only: state } }, ...settings });

/** Each is a few lines, and takes hundreds of mebibytes. */
export const oversized = {
  doubling: {
    ticks: 40,
    map: open(20),
    rules: { species: { germ: doing({ do: "breed" }, { hp: 100, breeding: { needs_food: false } }) } },
    creatures: [{ species: "germ" }],
  },
  paths: {
    ticks: 300,
    map: maze(2047),
    rules: { species: { walker: doing({ do: "go_to", cell: [2045, 2045] }) } },
    creatures: [{ species: "walker", x: 1, y: 1, count: 1000 }],
  },
  routes: {
    map: open(20),
    creatures: [
      { species: "slime", count: 800_000, route: Array.from({ length: 256 }, (_, i) => [1 + (i % 16), 1 + (i >> 4)]) },
    ],
  },
};

/** Each spinner strikes 64 heroes at every tick, and each blow is an event. */
export const spinners = (count) => ({
  map: { rows: [".."] },
  rules: {
    species: {
      post: { side: "hero", hp: 1_000_000_000, step_ticks: 100_000 },
      spinner: { decay_hp: 0, step_ticks: 1, attack_ticks: 1, skills: { spin: { effect: "spin" } } },
    },
  },
  creatures: [
    { species: "post", x: 0, y: 0, count: 64 },
    { species: "spinner", x: 1, y: 0, count },
  ],
});

export const peakMebibytes = (server) =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.process.pid}/status`, "utf8"))[1]) / 1024;

/** The promise of --max-memory. A sanitizer's own memory hides it. */
export function assertPeakWithin(server, maxMemory) {
  const peak = peakMebibytes(server);
  assert.ok(isSanitized() || peak < 1.25 * maxMemory + 64, `${peak} MiB resident under --max-memory ${maxMemory}`);
}

export async function withTokens(server, world) {
  const { play_token: play, hero_token: hero, watch_token: watch } = await server.ok("GET", `${world.path}/access`);
  return { ...world, play, hero, watch };
}

function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

const repeat = (count, make) => Promise.all(Array.from({ length: count }, make));

/** Each gives the responses that it got. */
function greedyActs(server, world, random) {
  const watcher = (path) => server.get(`${world.path}/${path}`, { token: world.watch });
  const askAndStall = async (...request) => {
    const raws = await repeat(20, () => rawConnection(server));
    for (const raw of raws) {
      raw.socket.pause();
      raw.send(head(...request, `Authorization: Bearer ${world.watch}`));
    }
    await pause(300);
    for (const raw of raws) raw.socket.destroy();
    return [];
  };
  const upgrade = [
    "Upgrade: websocket",
    "Connection: Upgrade",
    "Sec-WebSocket-Version: 13",
    `Sec-WebSocket-Key: ${"A".repeat(22)}==`,
  ];
  const king = () => ({ token: world.play, body: { op: "place_king", x: 1 + random(100), y: 1 + random(100) } });
  const post = (path, body) => repeat(1, () => server.post(path, { body }));
  return [
    () => repeat(60, () => watcher("series?metrics=hash&every=1&limit=3")),
    () => repeat(20, () => watcher(`state?tick=${random(20)}`)),
    () => repeat(10, () => watcher(`events?from=${random(20)}&limit=10000`)),
    () => repeat(10, () => watcher("recording")),
    () => repeat(200, () => server.post(`${world.path}/commands`, king())),
    () => askAndStall(`GET ${world.path}/state`),
    () => askAndStall(`GET ${world.path}/stream?region=${random(99)},0,256,256`, ...upgrade),
    () => post("/v1/runs", oversized.doubling),
    () => post("/v1/validate", oversized.routes),
    () => post("/v1/worlds?ephemeral=true", crowd(2_000_000, 64)),
  ];
}

export async function startNeighbour(server) {
  const neighbour = await server.createWorld(cave);
  await server.ok("PATCH", neighbour.path, { running: true });
  return neighbour;
}

/** Three clients do `rounds` greedy acts each. Gives how often each code came back. */
export async function soak(server, { seed, rounds }) {
  const codes = {};
  const greedyClient = async (_, index) => {
    const world = await withTokens(server, await server.createWorld(crowd(10_000, 256)));
    await server.ok("POST", `${world.path}/step`, { ticks: 20 });
    return { world, random: randomFrom(seed * 1000 + index + 1) };
  };
  const clients = await repeat(3, greedyClient);
  await Promise.all(
    clients.map(async ({ world, random }) => {
      const acts = greedyActs(server, world, random);
      for (let round = 0; round < rounds; round++) {
        for (const { status, headers, body } of await acts[random(acts.length)]()) {
          if (status === 429 || status === 503) assert.match(headers["retry-after"], /^[1-9]\d*$/);
          const code = status < 400 ? "ok" : body.code;
          codes[code] = (codes[code] ?? 0) + 1;
        }
      }
    }),
  );
  return codes;
}
