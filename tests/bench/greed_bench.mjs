// Greedy guests and oversized scenarios beside a quiet neighbour, under a cap on memory. SEED and ROUNDS vary it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setPriority } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { peakMebibytes, soak, startNeighbour } from "../e2e/support/greed.mjs";
import { exchange } from "../e2e/support/http.mjs";
import { startServer } from "../e2e/support/server.mjs";

// The neighbour's client has its own process, so that reading the greedy clients' answers does not count in its times.
async function timeCommands(url) {
  let times = [];
  process.on("message", () => {
    process.send(times.sort((a, b) => a - b)[Math.floor(0.99 * (times.length - 1))]);
    times = [];
  });
  for (;;) {
    const start = performance.now();
    const { status, text } = await exchange(url, { method: "POST", body: { op: "set_cell", x: 0, y: 0, nutrient: 1 } });
    if (status !== 200) throw new Error(`the neighbour was refused: ${text}`);
    times.push(performance.now() - start);
    await pause(50);
  }
}

async function measure() {
  const maxMemory = 128;
  const server = await startServer({ args: ["--max-memory", `${maxMemory}`] });
  const neighbour = await startNeighbour(server);
  const client = fork(new URL(import.meta.url), [`${server.url}${neighbour.path}/commands`]);
  const p99SinceLast = async () => {
    client.send("report");
    return (await once(client, "message"))[0];
  };
  const moment = async () => ({ tick: (await server.ok("GET", neighbour.path)).tick, ms: performance.now() });

  await pause(2000);
  await p99SinceLast();
  await pause(10_000);
  const idle = await p99SinceLast();
  // The greedy clients stand for other machines, so their own work gives way. Their load on the server is the same.
  for (const thread of readdirSync("/proc/self/task")) setPriority(Number(thread), 10);
  const start = await moment();
  const codes = await soak(server, { seed: Number(process.env.SEED ?? 1), rounds: Number(process.env.ROUNDS ?? 100) });
  const [end, busy] = [await moment(), await p99SinceLast()];
  client.kill();

  const seconds = (end.ms - start.ms) / 1000;
  const times = (busy / idle).toFixed(1);
  console.log(`Answers in ${seconds.toFixed(0)} s: ${JSON.stringify(codes)}`);
  console.log(`Peak RSS: ${peakMebibytes(server).toFixed(0)} MiB (target: under ${1.25 * maxMemory + 64})`);
  console.log(`The neighbour ran ${((end.tick - start.tick) / (0.2 * seconds)).toFixed(1)}% of its ticks (target: 99)`);
  console.log(`Its commands' p99: ${busy.toFixed(1)} ms, ${times} times ${idle.toFixed(1)} ms when idle (target: 5)`);
  await server.stop();
}

await (process.send ? timeCommands(process.argv[2]) : measure());
