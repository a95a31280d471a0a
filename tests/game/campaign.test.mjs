// The example bot as its users run it, and a shortened form of the campaign's balance.
import assert from "node:assert/strict";
import { test } from "node:test";
import { python, withoutPackage } from "../e2e/support/python.mjs";
import { serverFor } from "../e2e/support/server.mjs";

const BOT = "proto/examples/keeper_bot.py";

test("the campaign is won by husbandry of both chains, and not otherwise", { skip: withoutPackage() }, async () => {
  const { status, stdout, stderr } = await python(["tests/game/keepers.py", "--seeds", "1..4"]);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /^ok +bot: won 4 of 4\nok +no-eating: won 0 of 4/m);
});

test("the hints finish each lesson, and doing nothing does not", { skip: withoutPackage() }, async () => {
  const { status, stderr } = await python(["tests/game/lessons.py"]);
  assert.equal(status, 0, stderr);
});

test("the bot takes the server's link, prints a watch link, and gives only the keeper's commands", async (t) => {
  const server = await serverFor(t, { token: "a-token-for-the-keeper-bot" });
  const { status, stdout, stderr } = await python([
    BOT,
    "--url",
    `${server.url}/#token=${server.token}`,
    "--seed",
    "2",
  ]);
  assert.equal(status, 0, stderr);

  const link = new URLSearchParams(new URL(/^Watch at (\S+)/.exec(stdout)[1]).hash.slice(1));
  const path = `/v1/worlds/${link.get("world")}`;
  const { body: world } = await server.get(path, { token: link.get("token") });
  assert.notEqual(link.get("token"), server.token);
  assert.match(stdout, new RegExp(`${world.metrics.outcome} in wave ${world.metrics.wave}, by tick ${world.tick}`));

  const { commands } = await server.ok("GET", `${path}/scenario`);
  assert.deepEqual(new Set(commands.map(({ op }) => op)), new Set(["dig", "place_king", "poke", "upgrade"]));
});

test("without the token, the bot says so in a line", async (t) => {
  const server = await serverFor(t, { token: "a-token-for-the-keeper-bot" });
  const refused = await python([BOT, "--url", server.url]);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /^http\S+: 401: .*token.*\n$/i);
});

test("in its own process, the bot names an unknown scenario in a line", { skip: withoutPackage() }, async () => {
  const { status, stderr } = await python([BOT, "--local", "--scenario", "endles"]);
  assert.equal(status, 1);
  assert.match(stderr, /^.*did you mean "endless"\?\n$/);
});

test("the bot plays the same game in its own process as on a server", { skip: withoutPackage() }, async (t) => {
  const remote = await python([BOT, "--url", (await serverFor(t)).url, "--seed", "3"]);
  const local = await python([BOT, "--local", "--seed", "3"]);
  assert.match(local.stdout, /^\w+_won in wave \d+, by tick \d+\n$/, local.stderr);
  assert.ok(remote.stdout.endsWith(local.stdout), remote.stdout);
});
