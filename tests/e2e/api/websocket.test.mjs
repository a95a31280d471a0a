// The WebSocket protocol under the stream: compression, fragments, pings and closing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { constants, deflateRawSync } from "node:zlib";
import { head, rawConnection } from "../support/raw.mjs";
import { cave, crowd, farm } from "../support/scenarios.mjs";
import { serverFor, startServer } from "../support/server.mjs";

let server;
let world;
before(async () => {
  server = await startServer();
  world = await server.createWorld(cave);
});
after(() => server.stop());

const mebibyte = 1 << 20;
const [text, close, ping, pong] = [1, 8, 9, 10];
const [final, compressed] = [0x80, 0x40];

/** A client's frame, which starts with the byte `first`. */
function frame(first, content = "") {
  const payload = Buffer.from(content);
  const mask = [0x12, 0x34, 0x56, 0x78];
  const length = payload.length < 126 ? [0x80 | payload.length] : [0xfe, payload.length >> 8, payload.length & 0xff];
  return Buffer.concat([Buffer.from([first, ...length, ...mask]), payload.map((byte, at) => byte ^ mask[at % 4])]);
}

const deflated = (content) => deflateRawSync(content, { finishFlush: constants.Z_SYNC_FLUSH }).subarray(0, -4);

async function rawStream(...headers) {
  const raw = await rawConnection(server);
  // The key is the example in RFC 6455.
  const upgrade = ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"];
  raw.send(head(`GET ${world.path}/stream`, ...upgrade, "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==", ...headers));
  assert.match(await raw.receive(/\r\n\r\n/), /Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=\r\n/);
  return raw;
}

test("a client that offers deflate gets the same messages in far fewer bytes, and may compress its own", async () => {
  const { id, path } = await server.createWorld(farm);
  const plain = await server.watch(id);
  const packed = await server.watch(id, { perMessageDeflate: { threshold: 0 } });
  assert.deepEqual([plain.socket.extensions, packed.socket.extensions], ["", "permessage-deflate"]);
  await server.ok("POST", `${path}/step`, { ticks: 20 });
  const state = await server.ok("GET", `${path}/state`);
  for (const stream of [plain, packed]) await stream.assertShows(state);
  assert.deepEqual(packed.messages, plain.messages);
  assert.ok(packed.socket._socket.bytesRead < plain.socket._socket.bytesRead / 3);
  for (const tick of [21, 22, 23]) assert.equal((await packed.request({ type: "step" })).tick, tick);
  await Promise.all([plain.close(), packed.close()]);
});

test("an offer of deflate is taken only on terms that the server can keep", async () => {
  const agreed = "permessage-deflate; server_no_context_takeover";
  for (const [offer, answer] of [
    ["permessage-deflate; client_max_window_bits", agreed],
    ["permessage-deflate; server_max_window_bits=15", `${agreed}; server_max_window_bits=15`],
    ["permessage-deflate; server_max_window_bits=10", undefined],
    ["permessage-deflate; server_max_window_bits=10, permessage-deflate", agreed],
    ["permessage-deflate; something_new", undefined],
    ["x-webkit-deflate-frame", undefined],
  ]) {
    const raw = await rawStream(`Sec-WebSocket-Extensions: ${offer}`);
    assert.equal(/Sec-WebSocket-Extensions: (.*)\r\n/.exec(raw.received)?.[1], answer, offer);
    raw.socket.destroy();
  }
});

test("a compressed message is held to the limit as it inflates", async () => {
  const stream = await server.watch(world.id, { perMessageDeflate: true });
  const message = '{"type":"step","ticks":0,"id":"big"}';
  stream.socket.send(message.padEnd(mebibyte));
  await stream.until(() => stream.messages.find(({ id, ok }) => id === "big" && ok));
  stream.socket.send(message.padEnd(mebibyte + 1));
  assert.equal((await stream.closed()).code, 1009);
});

test("compressed messages may refer back to earlier ones", async () => {
  const stream = await server.watch(world.id, { perMessageDeflate: { threshold: 0 } });
  // Together they pass the 32 KiB that a message can look back over.
  const region = Array(3000)
    .fill(0)
    .map((_, index) => index);
  for (let sent = 0; sent < 8; sent++)
    assert.match((await stream.request({ type: "subscribe", region })).detail, /four/);
  await stream.close();
});

test("messages that guests leave unfinished count against their share of memory", async (t) => {
  const small = await serverFor(t, { token: "owner", args: ["--max-memory", "64"] });
  const { id, path } = await small.createWorld(cave);
  const { watch_token: token } = await small.ok("GET", `${path}/access`);
  const streams = [];
  for (let count = 0; count < 100; count++) {
    streams.push(await small.watch(id, { token }));
    streams.at(-1).socket.send(" ".repeat(mebibyte), { fin: false });
  }
  assert.equal((await Promise.any(streams.map((stream) => stream.closed()))).code, 1013);
  const newcomer = await small.watch(id, { token });
  assert.equal((await newcomer.request({ type: "subscribe", fps: 5 })).ok, true);
  for (const { socket } of [...streams, newcomer]) socket.terminate();
});

test("a message may come in fragments, with a ping among them, and a byte at a time", async () => {
  const raw = await rawStream("Sec-WebSocket-Extensions: permessage-deflate");
  raw.socket.setNoDelay(true);
  const payload = deflated('{"type":"step","ticks":0,"id":"pieces"}');
  const frames = [
    frame(compressed | text, payload.subarray(0, 9)),
    frame(final | ping, "between"),
    frame(final | pong, "unasked"),
    frame(0),
    frame(final, payload.subarray(9)),
  ];
  for (const byte of Buffer.concat(frames)) await new Promise((sent) => raw.socket.write(Buffer.of(byte), sent));
  assert.ok((await raw.receive(/"id":"pieces","ok":true/)).includes("\x8a\x07between"));
  raw.socket.destroy();
});

test("a close is answered, and each breach of the protocol has its code", async () => {
  const deflate = ["Sec-WebSocket-Extensions: permessage-deflate"];
  const hugeLength = Buffer.from([final | text, 0xff, ...Array(8).fill(0xff)]);
  for (const [what, code, frames, headers = []] of [
    ["a close", 3000, [frame(final | close, [0x0b, 0xb8])]],
    ["a close with no code", 1000, [frame(final | close)]],
    ["a close with half a code", 1002, [frame(final | close, [3])]],
    ["a close with a code that is never sent", 1002, [frame(final | close, [0x03, 0xee])]],
    ["a close whose reason is not UTF-8", 1007, [frame(final | close, [0x03, 0xe8, 0xff])]],
    ["no mask", 1002, [Buffer.from([final | text, 0])]],
    ["a reserved bit", 1002, [frame(final | 0x20 | text)]],
    ["an unknown opcode", 1002, [frame(final | 3)]],
    ["compression that was not agreed", 1002, [frame(final | compressed | text, deflated("{}"))]],
    ["a continuation of nothing", 1002, [frame(final)]],
    ["a message within a message", 1002, [frame(text, "{"), frame(final | text, "}")]],
    ["a ping in fragments", 1002, [frame(ping)]],
    ["a long ping", 1002, [frame(final | ping, "x".repeat(126))]],
    ["the largest length", 1009, [hugeLength]],
    ["fragments past the limit", 1009, [frame(text), ...Array(18).fill(frame(0, "x".repeat(60_000)))]],
    ["50 MiB in 50 KiB", 1009, [frame(final | compressed | text, deflated(" ".repeat(50 * mebibyte)))], deflate],
    ["damaged compression", 1007, [frame(final | compressed | text, [0xff, 0xff])], deflate],
    ["compressed text that is not UTF-8", 1007, [frame(final | compressed | text, deflated(Buffer.of(0xc0)))], deflate],
  ]) {
    const raw = await rawStream(...headers);
    raw.send(Buffer.concat(frames));
    const received = Buffer.from(await raw.rest(), "latin1");
    assert.equal(received.readUInt16BE(received.lastIndexOf(final | close) + 2), code, what);
  }
});

test("a ping is answered while more steps are queued than the server works ahead on", async () => {
  const { id } = await server.createWorld(crowd(2000, 520), { ephemeral: true });
  const stream = await server.watch(id);
  for (let sent = 0; sent < 200; sent++) stream.socket.send('{"type":"step","ticks":100000000}');
  stream.socket.ping("there?");
  const [answer] = await once(stream.socket, "pong", { signal: AbortSignal.timeout(60_000) });
  assert.equal(String(answer), "there?");
  stream.socket.terminate();
});
