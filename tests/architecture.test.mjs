// Holds the direction of includes, and what each layer may not use.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

function sourcesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return sourcesIn(path);
    return /\.[ch]pp$/.test(path) ? [{ path, text: readFileSync(path, "utf8") }] : [];
  });
}

const sources = ["core", "proto", "server"].flatMap(sourcesIn);
const coreFolders = ["base", "rules", "world", "space", "actions", "brains", "heroes", "game"];
const hostFolders = ["threads", "base", "history", "streaming", "worlds", "queries"];
const library = ["core/", "proto/"];

// Each of a parent's folders may include those before it, and `others`.
function layers(parent, names, others) {
  const folders = names.map((name) => `${parent}/${name}/`);
  return Object.fromEntries(folders.map((folder, index) => [folder, [...others, ...folders.slice(0, index)]]));
}

// Each folder, and what it may include besides itself.
const mayInclude = {
  ...layers("core", coreFolders, []),
  "proto/": ["core/"],
  "server/net/": [],
  "server/viewer/": ["proto/embed/"],
  "server/store/": library,
  "server/batch/": library,
  "server/levels/": library,
  "server/lab/": [...library, "server/batch/"],
  ...layers("server/host", hostFolders, [...library, "server/store/", "server/net/message.hpp", "server/net/task.hpp"]),
  "server/host/": [...library, "server/store/"],
  "server/api/": [
    ...library,
    "server/store/",
    "server/batch/",
    "server/host/",
    "server/levels/",
    "server/net/",
    "server/viewer/",
  ],
  "server/cli/": [...library, "server/"],
};

function usesOf(pattern, applies) {
  return sources
    .filter(({ path }) => applies(path))
    .flatMap(({ path, text }) => {
      const code = text.replace(/\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g, "");
      return [...code.matchAll(new RegExp(pattern, "g"))].map(([use]) => `${path}: ${use}`);
    });
}

test("includes point one way", () => {
  assert.ok(sources.length > 0);
  const faults = sources.flatMap(({ path, text }) => {
    const folder = Object.keys(mayInclude).find((prefix) => path.startsWith(prefix));
    if (!folder) return [`${path} is in no known layer`];
    return [...text.matchAll(/^#include "(.*)"/gm)]
      .filter(([, header]) => ![folder, ...mayInclude[folder]].some((prefix) => header.startsWith(prefix)))
      .map(([, header]) => `${path} includes ${header}`);
  });
  assert.deepEqual(faults, []);
});

const inCore = (path) => path.startsWith("core/");
const bans = [
  ["core has no floating point", /\b(float|double)\b|<cmath>/, inCore],
  ["core has no clock or threads", /<(chrono|ctime|thread|mutex|atomic|future)>/, inCore],
  ["core has no JSON", /<nlohmann\//, inCore],
  ["core draws only its own random numbers", /<random>|\bstd::(ranges::)?(shuffle|sample|rand)\b/, inCore],
  ["core has no container of unspecified order", /<unordered_(map|set)>/, inCore],
  [
    "the library opens no file or socket",
    /<(iostream|fstream|filesystem|cstdio|unistd\.h|sys\/socket\.h|boost\/asio.*)>/,
    (path) => library.some((prefix) => path.startsWith(prefix)) && !path.startsWith("proto/examples/"),
  ],
  ["Beast stays in server/net", /<boost\/beast/, (path) => !path.startsWith("server/net/")],
  ["one file compiles CLI11", /<CLI\//, (path) => path !== "server/cli/command_line.cpp"],
];
for (const [rule, pattern, applies] of bans) {
  test(rule, () => assert.deepEqual(usesOf(pattern, applies), []));
}
