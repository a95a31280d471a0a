// Backups, and the ways of restoring them.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch, program, refusal, runProgram, scratchFolder } from "../support/program.mjs";
import { cave, dig } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";

async function backUp(server) {
  const folder = join(scratchFolder(), "backup");
  const { status, stderr } = await runProgram(["backup", folder, "--data", server.dataDir]);
  assert.equal(status, 0, stderr);
  return folder;
}

const summaryOf = (server, world) => server.ok("GET", world.path);

test("a backup of a busy server is whole and private, and is served as it is", async (t) => {
  const server = await serverFor(t);
  writeFileSync(join(server.dataDir, "token"), "kept-token\n", { mode: 0o644 });
  const world = await server.createWorld(cave);
  await server.ok("PUT", "/v1/scenarios/mine", cave);
  const step = () => server.ok("POST", `${world.path}/step`, { commands: [{ op: "spawn", species: "slime" }] });
  const before = await step();
  let folder;
  const backingUp = backUp(server).then((made) => {
    folder = made;
  });
  while (!folder) await Promise.race([step(), backingUp]);

  const modes = [".", ...readdirSync(folder)].map((name) => [name, statSync(join(folder, name)).mode & 0o777]);
  assert.deepEqual(Object.fromEntries(modes), { ".": 0o700, token: 0o600, "undercroft.db": 0o600 });
  assert.equal(readFileSync(join(folder, "token"), "utf8"), "kept-token\n");
  const restored = await serverFor(t, { dataDir: folder });
  const { tick, metrics } = await summaryOf(restored, world);
  assert.ok(tick >= before.tick);
  const twin = await server.createWorld(cave);
  for (let done = 0; done < tick; done++) {
    await server.ok("POST", `${twin.path}/step`, { commands: [{ op: "spawn", species: "slime" }] });
  }
  assert.equal(metrics.hash, (await summaryOf(server, twin)).metrics.hash);
  assert.equal((await restored.ok("GET", "/v1/scenarios/mine")).name, cave.name);
  assert.deepEqual(await restored.ok("GET", `${world.path}/access`), await server.ok("GET", `${world.path}/access`));
});

test("a backup replaces nothing, and one that fails leaves nothing", async (t) => {
  const server = await serverFor(t);
  await server.createWorld(cave);
  assert.match(await refusal("backup", await backUp(server), "--data", server.dataDir), /exists already/);
  const place = scratchFolder();
  assert.match(await refusal("backup", join(place, "new"), "--data", scratchFolder()), /not a data folder/);
  const cramped = launch(["prlimit", "--fsize=8192", program, "backup", join(place, "new"), "--data", server.dataDir]);
  assert.equal(await cramped.exited, 3);
  assert.match(cramped.output.stderr, /cannot back up/);
  assert.deepEqual(readdirSync(place), []);
});

test("the log that a crash left is not applied to a backup that is copied over the database", async (t) => {
  const server = await serverFor(t);
  const world = await server.createWorld(cave);
  const backup = join(await backUp(server), "undercroft.db");
  await server.ok("POST", `${world.path}/step`, { ticks: 10, commands: [dig] });
  await server.kill();
  const database = join(server.dataDir, "undercroft.db");
  const afterTheCrash = await serverFor(t, { dataDir: await backUp(server) });
  assert.equal((await summaryOf(afterTheCrash, world)).tick, 10);
  await server.start();
  await server.ok("POST", `${world.path}/step`);
  await server.kill();
  assert.ok(existsSync(`${database}-wal`));
  copyFileSync(backup, database);

  for (const command of [
    ["serve", "--port", "0"],
    ["backup", scratchFolder()],
  ]) {
    const refused = await runProgram([...command, "--data", server.dataDir]);
    assert.equal(refused.status, 3);
    assert.match(refused.stderr, /delete undercroft\.db-wal and undercroft\.db-shm/);
  }
  assert.deepEqual(readFileSync(database), readFileSync(backup));
  for (const suffix of ["-wal", "-shm"]) rmSync(database + suffix);
  await server.start();
  assert.equal((await summaryOf(server, world)).metrics.hash, world.metrics.hash);
});
