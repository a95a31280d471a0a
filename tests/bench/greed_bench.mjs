// Greedy guests and oversized scenarios beside a quiet neighbour, under a cap on memory. SEED and ROUNDS vary it.
import { peakMebibytes, soak, startNeighbour, timeCommands } from "../e2e/support/greed.mjs";
import { startServer } from "../e2e/support/server.mjs";

const maxMemory = 128;
const server = await startServer({ args: ["--max-memory", `${maxMemory}`] });
const neighbour = await startNeighbour(server);
const p99 = (times) => times.sort((a, b) => a - b)[Math.floor(0.99 * (times.length - 1))];
const moment = async () => ({ tick: (await server.ok("GET", neighbour.path)).tick, ms: performance.now() });

const idle = p99(await timeCommands(server, neighbour, (times) => times.length === 200));
const start = await moment();
const options = { seed: Number(process.env.SEED ?? 1), rounds: Number(process.env.ROUNDS ?? 60) };
const { codes, times } = await soak(server, neighbour, options);
const end = await moment();

const seconds = (end.ms - start.ms) / 1000;
console.log(`Answers in ${seconds.toFixed(0)} s: ${JSON.stringify(codes)}`);
console.log(`Peak RSS: ${peakMebibytes(server).toFixed(0)} MiB (target: under ${1.25 * maxMemory + 64})`);
console.log(`The neighbour ran ${((end.tick - start.tick) / (0.2 * seconds)).toFixed(1)}% of its ticks (target: 99)`);
console.log(
  `Its commands' p99: ${p99(times).toFixed(1)} ms, ${(p99(times) / idle).toFixed(1)} times ${idle.toFixed(1)} ms when idle (target: 5)`,
);
await server.stop();
