// What ./dev asks of a machine, tried with stand-ins for the machine's own tools.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/program.mjs";

/** Calls a function of .ci/packages.sh on a machine where nothing is installed, and apt only says what it is asked. */
function need(call, tools = {}) {
  const folder = scratchFolder();
  const standIns = { "apt-get": 'echo "apt-get $*"', "dpkg-query": "", "dpkg-deb": "", sudo: '"$@"', ...tools };
  for (const [name, script] of Object.entries(standIns)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const env = { PATH: `${folder}:${process.env.PATH}`, XDG_CACHE_HOME: folder };
  return spawnSync("bash", ["-c", `source .ci/packages.sh; ${call}`], { env, encoding: "utf8" });
}

test("a tool that is too old, or another system, is named before anything is built", () => {
  const cases = [
    [{ "c++": "echo 11" }, /g\+\+ 12 or later is needed, but \S+ is 11\./],
    [{ "c++": "echo clang 14.0.6" }, /clang 19 or later is needed, but \S+ is 14\.0\.6/],
    [{ cmake: "echo cmake version 3.9.1" }, /CMake 3\.25 or later is needed, but \S+ is 3\.9\.1/],
    [{ node: "echo v12.22.9" }, /Node 18 or later is needed/],
    [{ uname: "echo Darwin" }, /This is Darwin\.\nUndercroft builds on Linux/],
  ];
  for (const [tools, words] of cases) {
    const { status, stderr } = need("need_build_tools", tools);
    assert.equal(status, 1);
    assert.match(stderr, words);
  }
  assert.equal(need("need_build_tools", { cmake: "echo cmake version 4.0.0" }).status, 0);
});

test("nginx is unpacked, since its package would start a service", () => {
  const { stdout } = need('has() { [[ $1 != nginx ]] && command -v "$1" >/dev/null; }; need_test_tools');
  assert.match(stdout, /^apt-get download .*nginx$/m);
  assert.doesNotMatch(stdout, /^apt-get satisfy .*nginx/m);
});

test("a later clang will do where 19 is not to be had", () => {
  assert.match(need("need_clang").stdout, /satisfy .* clang-19\|clang-20\|clang-21/);
});

test("a checkout with core.autocrlf has its line ends as committed", () => {
  const [origin, clone] = [scratchFolder(), scratchFolder()];
  for (const name of [".gitattributes", "dev"]) copyFileSync(name, join(origin, name));
  const git = (...args) => execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args]);
  git("init", "--quiet", origin);
  git("-C", origin, "add", ".");
  git("-C", origin, "commit", "--quiet", "--message", "Add the script");
  git("clone", "--quiet", "--config", "core.autocrlf=true", origin, clone);
  assert.equal(readFileSync(join(clone, "dev"), "utf8"), readFileSync("dev", "utf8"));
});
