// Every route in the contract, against every kind of caller.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { assertProblem } from "../support/problems.mjs";
import { runProgram, writeScratch } from "../support/program.mjs";
import { cave, dig } from "../support/scenarios.mjs";
import { serverFor, startServer } from "../support/server.mjs";

const roles = ["anyone", "watch", "hero", "play", "owner"];
const foreignHost = { host: "dungeon.example:8080" };
const foreignOrigin = { origin: "https://games.example" };
const allowedOrigin = (response) => response.headers["access-control-allow-origin"];

async function worldWithTokens(server, scenario = cave) {
  const world = await server.createWorld(scenario);
  const access = await server.ok("GET", `${world.path}/access`);
  return { ...world, play: access.play_token, hero: access.hero_token, watch: access.watch_token };
}

/** Calls `check(operation, call)` for each operation, where `call(options)` tries it on the world. */
async function onEveryRoute(server, world, check) {
  const operations = server.contracts.operations();
  assert.ok(operations.length > 30);
  for (const operation of operations) {
    const path = operation.template.replace("{id}", world.id).replace("{creature}", "1").replace("{name}", "mine");
    await check(operation, (options) => server.request(operation.method, path, options)).catch((error) => {
      throw new Error(`${operation.method} ${operation.template}: ${error.message}`);
    });
  }
}

function assertLetIn(response) {
  const isShut = [401, 403, 405].includes(response.status) || response.body.code === "no_such_route";
  assert.ok(!isShut && response.status < 500, response.text);
}

const refusalOf = (opening) =>
  opening.then(
    () => assert.fail("the stream opened"),
    (error) => error.response,
  );

const preflight = (server, path, requested) =>
  server.request("OPTIONS", path, {
    token: null,
    headers: { ...foreignOrigin, "access-control-request-method": "POST", "access-control-request-headers": requested },
  });

describe("a server with a token", () => {
  let server;
  let world;
  let other;
  before(async () => {
    server = await startServer({ token: "sesame+4/2=", args: ["--log-requests"] });
    world = await worldWithTokens(server);
    other = await worldWithTokens(server);
  });
  after(() => server.stop());

  test("refuses every route with no token, a wrong one, or another world's", async () => {
    await onEveryRoute(server, world, async (operation, call) => {
      for (const token of [null, "sesame+4/2", `${server.token}x`, other.play, other.hero, other.watch]) {
        const response = await call({ token });
        if (operation["x-role"] === "anyone") assertLetIn(response);
        else if (operation.template.includes("{id}") || !token) {
          assertProblem(response, 401, { code: token ? "invalid_token" : "token_required" });
          assert.equal(response.headers["www-authenticate"], "Bearer");
        } else assertProblem(response, 401);
      }
    });
    assert.equal((await server.ok("GET", world.path)).tick, 0);
  });

  test("lets a world's tokens call just what the contract gives their role", async () => {
    for (const role of ["watch", "hero", "play"]) {
      await onEveryRoute(server, world, async (operation, call) => {
        const response = await call({ token: world[role], headers: { ...foreignHost, ...foreignOrigin } });
        if (roles.indexOf(role) >= roles.indexOf(operation["x-role"])) assertLetIn(response);
        else assertProblem(response, 403);
      });
    }
  });

  test("takes its own token from any host and origin, and gives CORS headers on errors too", async () => {
    await onEveryRoute(server, await server.createWorld(cave), async (_, call) => {
      const response = await call({ headers: { ...foreignHost, ...foreignOrigin } });
      assertLetIn(response);
      assert.equal(allowedOrigin(response), foreignOrigin.origin);
      assert.equal(response.headers["set-cookie"], undefined);
    });
  });

  test("asks for the token under any Host, and names a foreign Origin", async () => {
    await onEveryRoute(server, world, async (operation, call) => {
      if (operation["x-role"] === "anyone") return;
      assertProblem(await call({ token: null, headers: foreignHost }), 401, { code: "token_required" });
      assertProblem(await call({ token: null, headers: foreignOrigin }), 403, { code: "origin_not_allowed" });
    });
  });

  test("serves the viewer and /healthz to anyone, under any name", async () => {
    for (const path of ["/", "/healthz"]) {
      assert.equal((await server.get(path, { token: null, headers: foreignHost })).status, 200);
    }
  });

  test("answers a preflight from any origin", async () => {
    const response = await preflight(server, `${world.path}/commands`, "authorization,idempotency-key");
    assert.equal(response.status, 204);
    assert.equal(allowedOrigin(response), foreignOrigin.origin);
    assert.match(response.headers["access-control-allow-headers"], /authorization,idempotency-key/);
    assert.match(response.headers["access-control-allow-methods"], /PATCH/);
  });

  test("a play token gives the keeper's commands alone, and shares no more than it has", async () => {
    const give = (body, token) => server.post(`${world.path}/commands`, { body, token });
    assert.equal((await give(dig, world.play)).status, 200);
    assertProblem(await give({ op: "spawn", species: "slime" }, world.play), 403);
    const access = async (token) => (await server.get(`${world.path}/access`, { token })).body;
    assert.deepEqual(await access(world.watch), { role: "watch", watch_token: world.watch });
    assert.deepEqual(await access(world.play), { role: "play", play_token: world.play, watch_token: world.watch });
    for (const path of ["", "/state", "/scenario", "/recording"]) {
      assert.ok(!(await server.get(world.path + path, { token: world.watch })).text.includes(world.play), path);
    }
  });

  test("a hero token gives act alone, over REST and the stream, and no other guest's token does", async () => {
    const raid = await worldWithTokens(server, { map: { rows: ["E....K"] }, waves: [{ at: 0, party: ["mage"] }] });
    const act = { op: "act", id: 1, step: "right" };
    const give = (body, token) => server.post(`${raid.path}/commands`, { body, token });
    for (const token of [raid.play, raid.watch]) assertProblem(await give(act, token), 403);
    const others = [dig, { op: "order", id: 1, step: "right" }, { op: "heal", id: 1, hp: 9 }];
    for (const command of others) assertProblem(await give(command, raid.hero), 403);
    assert.equal((await give(act, raid.hero)).status, 200);
    assertProblem(await give({ ...act, step: "up" }, raid.hero), 409, { code: "no_room" });
    await server.ok("POST", `${raid.path}/step`, { ticks: 20 });

    const [friend, keeper] = await Promise.all([raid.hero, raid.play].map((token) => server.watch(raid.id, { token })));
    const streamed = { type: "command", op: "act", creature: 1, step: "right" };
    assert.equal((await keeper.request(streamed)).code, "forbidden");
    assert.equal((await friend.request(streamed)).ok, true);
    for (const message of [{ type: "step" }, { type: "step", ticks: 0, commands: [act, dig] }]) {
      assert.equal((await friend.request(message)).code, "forbidden");
    }
    await Promise.all([friend.close(), keeper.close()]);

    // The second act is still waiting, and outlasts a restart.
    await server.restart();
    const read = async (path) => (await server.get(raid.path + path, { token: raid.hero })).body;
    assert.equal((await read("/creatures/1")).next_act, "step");
    await server.ok("POST", `${raid.path}/step`, { ticks: 100 });
    assert.deepEqual([(await read("/creatures/1")).x, (await read("/creatures/1?tick=39")).x], [2, 1]);
    assert.deepEqual(await read("/access"), { role: "hero", hero_token: raid.hero, watch_token: raid.watch });
    const replay = await runProgram(["test", writeScratch(await read("/scenario"))]);
    assert.equal(replay.status, 0, replay.stdout);
  });

  test("a fork has tokens of its own", async () => {
    const fork = await server.ok("POST", `${world.path}/fork`, {});
    for (const token of [world.play, world.hero])
      assertProblem(await server.get(`/v1/worlds/${fork.id}`, { token }), 401);
  });

  test("holds the stream to the same rules", async () => {
    assertProblem(await refusalOf(server.watch(world.id, { token: null })), 401);
    assertProblem(await refusalOf(server.watch(world.id, { token: other.watch })), 401);
    const spawn = { type: "command", op: "spawn", species: "slime" };
    const keepers = { type: "command", op: "dig", x: 8, y: 2 };
    const watcher = await server.watch(world.id, { token: world.watch, origin: "null" });
    for (const message of [keepers, spawn, { type: "step" }]) {
      assert.equal((await watcher.request(message)).code, "forbidden");
    }
    const player = await server.watch(world.id, { token: null, headers: { authorization: `bearer ${world.play}` } });
    assert.equal((await player.request(keepers)).ok, true);
    for (const message of [spawn, { type: "step" }]) assert.equal((await player.request(message)).code, "forbidden");
    await Promise.all([watcher.close(), player.close()]);
  });

  test("takes ?token= on the stream alone, and never logs one", async () => {
    assertProblem(await server.get(`${world.path}?token=${server.token}`, { token: null }), 401);
    assertProblem(await server.get(`${world.path}/stream?token=${server.token}`, { token: null }), 426);
    await (await server.watch(world.id)).close();
    await server.restart();
    assert.match(server.log, /stream 101/);
    for (const secret of ["sesame", world.play, world.hero, world.watch]) assert.ok(!server.log.includes(secret));
    assert.equal((await server.get(world.path, { token: world.watch })).status, 200);
  });
});

describe("a loopback server with no token", () => {
  let server;
  let world;
  before(async () => {
    const args = ["--allow-host", "Dev.Example", "--allow-origin", "https://Friend.example:443/"];
    server = await startServer({ args });
    world = await worldWithTokens(server);
  });
  after(() => server.stop());

  test("refuses every route from a foreign Host or Origin, naming the value and the option", async () => {
    await onEveryRoute(server, world, async (_, call) => {
      assertProblem(await call({ headers: foreignHost }), 403, { words: /--allow-host dungeon\.example$/m });
      const response = await call({ headers: foreignOrigin, token: "guess" });
      assertProblem(response, 403, { words: /--allow-origin https:\/\/games\.example/ });
      assert.equal(allowedOrigin(response), undefined);
    });
    assertProblem(await refusalOf(server.watch(world.id, { headers: foreignHost })), 403);
    assertProblem(await refusalOf(server.watch(world.id, foreignOrigin)), 403);
    assert.equal((await server.ok("GET", world.path)).tick, 0);
  });

  test("takes localhost, IP literals and listed names as Host", async () => {
    const statusWith = async (host) => (await server.get("/v1/info", { headers: { host } })).status;
    for (const host of ["localhost", "LOCALHOST:1", "[::1]:8080", "192.0.2.7:80", "dev.example:8080"]) {
      assert.equal(await statusWith(host), 200, host);
    }
    for (const host of ["localhost.example", "127.0.0.1.example", "x@localhost", "a.dev.example", "a b"]) {
      assert.equal(await statusWith(host), 403, host);
    }
  });

  test("takes its own origin, loopback ones and listed ones", async () => {
    const from = (origin) => server.get("/v1/worlds/none", { headers: { origin, host: "dev.example:8080" } });
    const accepted = ["http://dev.example:8080", "http://localhost:5173", "http://[::1]", "https://friend.example"];
    for (const origin of accepted) {
      const response = await from(origin);
      assert.deepEqual([response.status, allowedOrigin(response)], [404, origin]);
    }
    const foreign = ["null", "http://dev.example:9", "http://192.0.2.7", "http://localhost.example"];
    for (const origin of [...foreign, "http://friend.example", "https://friend.example:444"]) {
      assertProblem(await from(origin), 403, { code: "origin_not_allowed" });
    }
  });

  test("lets a foreign page in with a world's token, as that role", async () => {
    assertProblem(await preflight(server, world.path, "content-type"), 403);
    assert.equal((await preflight(server, world.path, "content-type, Authorization")).status, 204);
    const options = { token: world.watch, headers: foreignOrigin };
    assert.equal(allowedOrigin(await server.get(world.path, options)), foreignOrigin.origin);
    assertProblem(await server.delete(world.path, options), 403, { code: "forbidden" });
  });

  test("is not opened to all by a proxy", async () => {
    const response = await server.get("/v1/worlds", { headers: { "x-forwarded-for": "192.0.2.7" } });
    assertProblem(response, 403, { code: "proxy_not_allowed", words: /--token/ });
  });
});

test("a wildcard bind makes a token, keeps it private, and prints it in the link alone", async (t) => {
  const server = await serverFor(t, { env: { UNDERCROFT_HOST: "0.0.0.0" } });
  const { link, token } = server;
  assert.match(link, /^http:\/\/localhost:\d+\/#token=[\w-]{22,}$/);
  assertProblem(await server.get("/v1/worlds", { token: null }), 401);
  const file = join(server.dataDir, "token");
  assert.equal(readFileSync(file, "utf8").trim(), token);
  assert.equal(statSync(file).mode & 0o777, 0o600);
  await server.restart();
  assert.equal(server.link, link);
  assert.equal((await server.get("/v1/worlds")).status, 200);
  assert.ok(!server.log.includes(token));
});
