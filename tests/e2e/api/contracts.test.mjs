// What is generated from the contracts: the committed files, and a client that somebody else's generator makes.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { generatedFiles } from "../../../proto/contracts/generate.mjs";
import { blocksOf } from "../support/manual.mjs";
import { program, runTool, scratchFolder } from "../support/program.mjs";
import { serverFor } from "../support/server.mjs";

test("every generated file is current; `./dev generate` renews them", async () => {
  for (const [path, text] of Object.entries(await generatedFiles(program))) {
    assert.ok(readFileSync(path, "utf8") === text, `${path} is out of date`);
  }
});

const call = (method, path, options) => `await ok(api.${method}("${path}", ${JSON.stringify(options)}));`;

/** The curl commands of the page's first world. */
function firstCalls() {
  const lines = [
    ...blocksOf("docs/rest.md", "sh")
      .join("")
      .matchAll(/^curl.*/gm),
  ];
  return lines.map(([line]) => {
    const [, method, rest, query, body] = /^curl (?:-X (\w+) )?"?\$W([^?" ]*)\??([^" ]*)"?(?: -d '(.*)')?$/.exec(line);
    const typed = ([name, value]) => [name, /^\d+$/.test(value) ? Number(value) : value];
    const creature = /\d+$/.exec(rest)?.[0];
    return call(method ?? (body ? "POST" : "GET"), `/v1/worlds/{id}${rest.replace(/\d+$/, "{creature}")}`, {
      params: {
        path: { id: "demo", creature: creature && Number(creature) },
        query: query ? Object.fromEntries([...new URLSearchParams(query)].map(typed)) : undefined,
      },
      body: body && JSON.parse(body),
    });
  });
}

const SCENARIO = {
  ticks: 5,
  map: { rows: ["#E###", "#...#", "#####"] },
  rules: { species: { snail: { brain: { states: { rest: { do: "idle", fights: false } } } }, slime: { hp: 9 } } },
  creatures: [{ species: "slime", x: 2, y: 1 }],
  commands: [{ at: 2, op: "spawn", species: "slime" }],
  expect: [{ metric: "population.slime", min: 1 }],
};
const BODIES = {
  Scenario: SCENARIO,
  Command: { op: "order", id: 1, state: "controlled" },
  ImportRequest: { files: [{ name: "tiny.map", text: "type octile\nheight 1\nwidth 2\nmap\n..\n" }] },
};
const PLACEHOLDERS = { id: "tabled", creature: 1, name: "mine" };

/** A call for each row of the page's tables, with writes before reads and deletions last. */
function tabledCalls(operations) {
  const order = ["PUT", "POST", "PATCH", "GET", "DELETE"];
  const rows = [
    ...readFileSync("docs/rest.md", "utf8").matchAll(/^\| `([A-Z]+) (\S+)` \| (?:anyone|watch|hero|play|owner) /gm),
  ];
  assert.equal(rows.length, operations.length);
  return rows
    .sort((a, b) => order.indexOf(a[1]) - order.indexOf(b[1]))
    .map(([, method, route]) => {
      const path = route.replace("W", "/v1/worlds/{id}");
      const {
        parameters = [],
        requestBody,
        responses,
      } = operations.find((o) => o.method === method && o.template === path);
      const given = (place) => {
        const needed = parameters.filter((each) => each.in === place && each.required);
        return needed.length
          ? Object.fromEntries(needed.map(({ name }) => [name, PLACEHOLDERS[name] ?? "1,1"]))
          : undefined;
      };
      const options = { params: { path: given("path"), query: given("query") } };
      if (responses[101]) return `refused(await api.GET("${path}", ${JSON.stringify(options)}), "upgrade_required");`;
      if (path === "/v1/recordings") return "await upload();";
      const body = requestBody && (BODIES[requestBody.content["application/json"].schema.$ref.split("/").pop()] ?? {});
      const isJson = Object.values(responses)[0].content?.["application/json"];
      return call(method, path, { ...options, body, parseAs: isJson ? "json" : "blob" });
    });
}

const PRELUDE = `
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";
type Problem = components["schemas"]["Problem"];
const api = createClient<paths>({ baseUrl: "URL" });
async function ok<Data>(call: Promise<{ data?: Data; error?: Problem; response: Response }>): Promise<Data> {
  const { data, error, response } = await call;
  if (!response.ok) throw new Error(response.url + ": " + error?.detail);
  console.log(response.status);
  return data as Data;
}
function refused({ error }: { error?: Problem }, code: string) {
  if (error?.code !== code) throw new Error("expected " + code + ", not " + JSON.stringify(error));
  console.log(error.status);
}
const world = { params: { path: { id: "tabled" } } };
async function upload() {
  const { data } = await api.GET("/v1/worlds/{id}/recording", { ...world, parseAs: "blob" });
  await ok(api.POST("/v1/recordings", { body: "", bodySerializer: () => data }));
}
export const mistakes = [
  // @ts-expect-error: a dig has no such key
  () => api.POST("/v1/worlds/{id}/commands", { ...world, body: { op: "dig", x: 1, y: 1, family: "slime" } }),
  // @ts-expect-error: there is no such command
  () => api.POST("/v1/worlds/{id}/step", { ...world, body: { commands: [{ op: "fly" }] } }),
  // @ts-expect-error: HP is a number
  () => api.POST("/v1/validate", { body: { map: {}, rules: { species: { slime: { hp: "9" } } } } }),
];
`;

test("a client made by openapi-typescript compiles, and runs every call in rest.md", async (t) => {
  const server = await serverFor(t);
  const folder = scratchFolder();
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const calls = [...firstCalls(), ...tabledCalls(server.contracts.operations())];
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  writeFileSync(join(folder, "openapi.json"), JSON.stringify(server.contracts.openapi));
  writeFileSync(join(folder, "calls.ts"), PRELUDE.replace("URL", server.url) + calls.join("\n"));
  const run = (...command) =>
    runTool(command, folder, { REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" });
  await run("node_modules/.bin/redocly", "lint", "--config", resolve(".ci/redocly.yaml"), "openapi.json");
  await run("node_modules/.bin/openapi-typescript", "openapi.json", "--output", "api.d.ts");
  const options = ["--strict", "--skipLibCheck", "--typeRoots", "none", "--module", "nodenext"];
  await run("node_modules/.bin/tsc", ...options, "calls.ts");
  assert.equal((await run(process.execPath, "calls.js")).trim().split("\n").length, calls.length);
});
