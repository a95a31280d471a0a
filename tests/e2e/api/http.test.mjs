// HTTP itself: framing, keep-alive, timeouts, and requests that are not HTTP at all.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { assertProblem } from "../support/problems.mjs";
import { head, parseAnswer, rawConnection, rawExchange } from "../support/raw.mjs";
import { cave, crowd } from "../support/scenarios.mjs";
import { serverFor, startServer } from "../support/server.mjs";
import { until } from "../support/wait.mjs";

const document = JSON.stringify(cave);
const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;
let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

test("a chunked body may arrive in any pieces", async () => {
  const raw = await rawConnection(server);
  const start = head("POST /v1/worlds", "Transfer-Encoding: chunked", "Connection: close");
  const text = `${start}${chunk(document.slice(0, 9))}${chunk(document.slice(9))}0\r\nTrailer: x\r\n\r\n`;
  raw.socket.setNoDelay(true);
  for (const letter of text) await new Promise((resolve) => raw.socket.write(letter, resolve));
  assert.equal(parseAnswer(await raw.rest()).status, 201);
});

test("Expect: 100-continue is answered, and a refusal comes in its place", async () => {
  const raw = await rawConnection(server);
  raw.send(head("POST /v1/worlds", `Content-Length: ${document.length}`, "Expect: 100-continue"));
  assert.equal(await raw.receive(/\r\n\r\n/), "HTTP/1.1 100 Continue\r\n\r\n");
  raw.send(document);
  await raw.receive(/HTTP\/1.1 201 Created/);
  raw.socket.destroy();
  assertProblem(await rawExchange(server, head("POST /v1/nothing", "Content-Length: 9", "Expect: 100-continue")), 404);
});

test("requests sent in a row are answered in order on one connection", async () => {
  const world = await server.createWorld(cave);
  const raw = await rawConnection(server);
  const step = `${head(`POST ${world.path}/step`, "Content-Length: 11")}{"ticks":1}`;
  raw.send(step.repeat(50) + head("HEAD /healthz") + head("GET /healthz", "Connection: close"));
  const answers = (await raw.rest()).split("HTTP/1.1 ").slice(1);
  const ticks = answers.slice(0, 50).map((answer) => parseAnswer(`HTTP/1.1 ${answer}`).body.tick);
  assert.deepEqual(
    ticks,
    Array.from(ticks, (_, index) => index + 1),
  );
  assert.match(answers[50], /Content-Length: 15\r\n.*\r\n\r\n$/s);
  assert.match(answers[51], /\{"status":"ok"\}$/);
});

test("HTTP/1.0, and a client that shuts its sending side, are answered", async () => {
  assert.equal((await rawExchange(server, "GET /healthz HTTP/1.0\r\n\r\n")).status, 200);
  const raw = await rawConnection(server);
  raw.socket.end(head("GET /v1/worlds"));
  assert.equal(parseAnswer(await raw.rest()).status, 200);
});

test("what is not HTTP, or could be read in two ways, gets 400", async () => {
  for (const text of [
    "hello there\r\n\r\n",
    "GET /healthz HTTP/1.1\r\n\r\n",
    head("GET /healthz", "Host: other"),
    head("POST /v1/worlds", "Content-Length: -1"),
    head("POST /v1/worlds", "Content-Length: 1", "Content-Length: 2"),
    head("POST /v1/worlds", "Content-Length: 5", "Transfer-Encoding: chunked"),
    head("POST /v1/worlds", "Transfer-Encoding: gzip"),
    `${head("POST /v1/worlds", "Transfer-Encoding: chunked")}zz\r\n`,
    head("GET /v1/worlds/%zz", "Connection: close"),
  ]) {
    assertProblem(await rawExchange(server, text), 400, { code: "malformed_request" });
  }
});

test("an unknown route, method, parameter or encoding is named", async () => {
  assertProblem(await server.get("/v1/dungeons"), 404, { code: "no_such_route", words: /\/v1\/dungeons/ });
  assertProblem(await server.get("/%2e%2e%2fundercroft.db"), 404);
  const wrongMethod = await server.delete("/v1/worlds/");
  assertProblem(wrongMethod, 405);
  assert.equal(wrongMethod.headers.allow, "GET, HEAD, POST");
  const mistaken = await server.post("/v1/worlds?scenaro=garden&seed=-1&ephemeral=maybe");
  assertProblem(mistaken, 400, { pointer: "?scenaro", words: /did you mean "scenario"/ });
  assertProblem(mistaken, 400, { pointer: "?seed", words: /from 0 to 9007199254740991/ });
  assertProblem(mistaken, 400, { pointer: "?ephemeral", words: /true or false/ });
  assertProblem(await server.get("/v1/worlds?limit=1&limit=2"), 400, { pointer: "?limit", words: /twice/ });
  assertProblem(await server.post("/v1/worlds", { body: "x", headers: { "content-encoding": "gzip" } }), 415);
});

test("the viewer's files carry a policy, and are not sent twice", async () => {
  const page = await server.get("/?anything=goes");
  assert.match(page.headers["content-type"], /^text\/html/);
  assert.match(page.headers["content-security-policy"], /default-src 'self'/);
  for (const tag of [page.headers.etag, `W/${page.headers.etag}`]) {
    assert.equal((await server.get("/", { headers: { "if-none-match": tag } })).status, 304);
  }
});

test("an idle connection is closed", async (t) => {
  const silent = await rawConnection(await serverFor(t, { args: ["--idle-timeout", "1"] }));
  assert.equal(await silent.rest(), "");
});

test("stalled and trickling requests are dropped", async (t) => {
  const strict = await serverFor(t, { args: ["--request-timeout", "1"] });
  const open = () => rawConnection(strict);
  const [stalled, slowHead, slowBody] = await Promise.all([open(), open(), open()]);
  stalled.send("GET /healthz HT");
  slowHead.send("GET /healthz HTTP/1.1\r\nX-Slow: ");
  slowBody.send(head("POST /v1/worlds", "Content-Length: 100000"));
  const trickle = setInterval(() => slowHead.send("a") + slowBody.send(" "), 50);
  t.after(() => clearInterval(trickle));
  for (const raw of [stalled, slowHead, slowBody]) {
    assertProblem(parseAnswer(await raw.rest()), 408, { words: /--request-timeout/ });
  }
});

test("a client that never reads its answer is dropped", async (t) => {
  const strict = await serverFor(t, { args: ["--request-timeout", "2"] });
  const raw = await rawConnection(strict);
  t.after(() => raw.socket.destroy());
  raw.socket.pause();
  raw.send(head("GET /v1/openapi.json").repeat(2000));
  await until(async () => (await strict.metric("undercroft_timed_out_connections_total")) >= 1);
});

test("the kernel holds little for a client that does not read", async (t) => {
  const world = await server.createWorld(crowd(20_000, 64));
  const raw = await rawConnection(server);
  t.after(() => raw.socket.destroy());
  raw.socket.pause();
  raw.send(head(`GET ${world.path}/state`));
  const filter = `sport = :${raw.socket.remotePort} and dport = :${raw.socket.localPort}`;
  const queuedBytes = () => Number(execFileSync("ss", ["-tnH", filter], { encoding: "utf8" }).split(/\s+/)[2]);
  await until(() => queuedBytes() > 0);
  assert.ok(queuedBytes() < 512 * 1024);
});

test("an empty line before a request is passed over", async () => {
  const raw = await rawConnection(server);
  raw.send(`\r\n${head("POST /v1/validate", `Content-Length: ${document.length}`)}${document}\r`);
  await raw.receive(/"valid":true/);
  raw.send(`\n${head("GET /healthz", "Connection: close")}`);
  assert.deepEqual((await raw.rest()).match(/HTTP\/1.1 \d+/g), ["HTTP/1.1 200", "HTTP/1.1 200"]);
});
