// Installs this build, and uses it as another project would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { program, scratchFolder, writeScratch } from "../support/program.mjs";

const build = dirname(program);
const example = resolve("proto/examples/embedding");
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: scratchFolder(), encoding: "utf8", maxBuffer: Infinity });

// The library may have been built with sanitizers, which its users must link too.
function configure(...options) {
  const cache = readFileSync(join(build, "CMakeCache.txt"), "utf8");
  const same = cache.match(/^CMAKE_(CXX_COMPILER|CXX_FLAGS):.*/gm).map((setting) => `-D${setting}`);
  const folder = scratchFolder();
  run("cmake", "-S", example, "-B", folder, "-G", "Ninja", ...same, ...options);
  return folder;
}

test("the installed program and library need no checkout, and give the same world", () => {
  const prefix = scratchFolder();
  run("cmake", "--install", build, "--prefix", prefix);
  const installed = join(prefix, "bin/undercroft");
  assert.match(run(installed, "run", "garden", "--ticks", "10"), /at tick 10/);

  const folder = configure(`-DCMAKE_PREFIX_PATH=${prefix}`);
  run("cmake", "--build", folder);
  const scenario = writeScratch({ seed: 7, map: { rows: ["E....K"] }, waves: [{ party: ["swordsman"] }] });
  const { metrics } = JSON.parse(run(installed, "run", scenario, "--json"));
  assert.equal(run(join(folder, "embedding")), `heroes_won at tick ${metrics.tick}, hash ${metrics.hash}\n`);
});

test("FetchContent brings in the library alone, with no Boost or Node", () => {
  const folder = configure(`-DFETCHCONTENT_SOURCE_DIR_UNDERCROFT=${resolve(".")}`, "-DUNDERCROFT_GIT_URL=unused");
  const commands = run("ninja", "-C", folder, "-t", "commands", "embedding");
  assert.match(commands, /libundercroft_proto\.a/);
  assert.doesNotMatch(readFileSync(join(folder, "CMakeCache.txt"), "utf8"), /^(Boost_DIR|NODE\w*):/m);
});

test("the installed library links into a shared object", () => {
  const prefix = scratchFolder();
  run("cmake", "--install", build, "--prefix", prefix, "--component", "library");
  const archives = run("find", prefix, "-name", "libundercroft_*.a").trim().split("\n");
  assert.equal(archives.length, 2);
  const plugIn = join(prefix, "plug-in.so");
  run("c++", "-shared", "-o", plugIn, "-Wl,--whole-archive", ...archives, "-Wl,--no-whole-archive");
  assert.match(run("nm", "--dynamic", "--demangle", "--defined-only", plugIn), /undercroft::Simulation::step/);
});

test("the Debian package has a changelog, a contact with an address, and a section that fits /usr/bin", () => {
  const folder = scratchFolder();
  run("cpack", "--config", join(build, "CPackConfig.cmake"), "-B", folder);
  const deb = run("find", folder, "-maxdepth", "1", "-name", "*.deb").trim();
  assert.match(
    run("dpkg-deb", "--field", deb, "Maintainer", "Section"),
    /^Maintainer: .+ <\S+@\S+>\nSection: devel\n$/,
  );
  run("dpkg-deb", "--extract", deb, folder);
  const changelog = join(folder, "usr/share/doc/undercroft/changelog.gz");
  assert.equal(
    run("dpkg-parsechangelog", "-l", changelog, "-S", "Version"),
    run("dpkg-deb", "--field", deb, "Version"),
  );
});
