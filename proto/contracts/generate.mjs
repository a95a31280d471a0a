// Renews every generated file, and every generated table in the manual, from the program's own contracts.
// `./dev generate` runs this, and tests/e2e/api/contracts.test.mjs holds the results current.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";

const code = (text) => `\`${text}\``;
const nameIn = (reference) => reference.$ref.split("/").pop();

function described(description, { minimum, maximum }) {
  const range = [minimum, maximum].map((bound) => bound?.toLocaleString("en"));
  return maximum < Number.MAX_SAFE_INTEGER ? `${description}. From ${range.join(" to ")}` : description;
}

function table(heads, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |\n`;
  return `${line(heads)}|${"---|".repeat(heads.length)}\n${[...new Set(rows.map(line))].join("")}`;
}

function restTables({ paths, tags, components: { schemas } }) {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      call: code(`${method.toUpperCase()} ${path.replace("/v1/worlds/{id}", "W")}`),
      // The stream's own page has its query.
      query: operation.responses[101] ? [] : (operation.parameters ?? []).filter((each) => each.in === "query"),
      body: operation.requestBody?.content["application/json"]?.schema,
    })),
  );
  const row = ({ call, summary, description, query, responses, "x-role": role }) => {
    const statuses = Object.keys(responses).filter((status) => status.startsWith("2"));
    const does = [summary, description, `${statuses}` !== "200" && statuses.join(" or ")].filter(Boolean).join(". ");
    return [call, role, query.map(({ name }) => code(name)).join(", "), does];
  };
  const routesOf = (tag) => operations.filter((operation) => operation.tags.includes(tag)).map(row);
  const keysOf = ({ call, body }) => {
    const { properties = {} } = body && nameIn(body) !== "Scenario" ? schemas[nameIn(body)] : {};
    return Object.entries(properties).map(([key, { description }]) => [call, code(key), description]);
  };
  const parameters = operations.flatMap(({ query }) => query).sort((a, b) => a.name.localeCompare(b.name, "en"));
  return {
    ...Object.fromEntries(tags.map(({ name }) => [name, table(["Call", "Role", "Query", "Does"], routesOf(name))])),
    parameters: table(
      ["Parameter", "Meaning"],
      parameters.map(({ name, description, schema }) => [code(name), described(description, schema)]),
    ),
    bodies: table(["Call", "Key", "Meaning"], operations.flatMap(keysOf)),
  };
}

function streamTables({ channels: { stream }, operations: { showWorld, takeRequest }, components: { schemas } }) {
  const row = (type) => {
    const { summary, payload } = stream.messages[type];
    const keys = Object.keys(schemas[nameIn(payload.anyOf?.[0] ?? payload)].properties);
    return [code(type), summary, keys.slice(1).map(code).join(", ")];
  };
  const query = Object.entries(stream.bindings.ws.query.properties);
  const { enum: types, "x-enum-descriptions": meanings } = schemas.EventType;
  return {
    query: table(
      ["Query", "Meaning"],
      query.map(([name, schema]) => [code(name), described(schema.description, schema)]),
    ),
    messages: table(
      ["Type", "Meaning", "Keys"],
      [...showWorld.messages, ...takeRequest.reply.messages].map(nameIn).map(row),
    ),
    events: table(
      ["Type", "Meaning"],
      types.map((type, index) => [code(type), meanings[index]]),
    ),
  };
}

/** A generated table follows the line `<!-- generated: NAME -->`. */
function withTables(page, tables) {
  const renew = (_, marker, name) => marker + tables[name];
  return readFileSync(page, "utf8").replace(/(<!-- generated: (\w+) -->\n)(?:\|.*\n)*/g, renew);
}

async function typescriptOf(openapi, asyncapi) {
  const { messages } = asyncapi.channels.stream;
  const sent = [...asyncapi.operations.showWorld.messages, ...asyncapi.operations.takeRequest.reply.messages];
  const ServerMessage = { oneOf: sent.map((message) => messages[nameIn(message)].payload) };
  const schemas = { ...openapi.components.schemas, ...asyncapi.components.schemas, ServerMessage };
  const document = { ...openapi, components: { ...openapi.components, schemas } };
  const types = astToString(await openapiTS(document));
  const aliases = Object.keys(schemas).map((name) => `export type ${name} = components["schemas"]["${name}"];\n`);
  return `// Generated from the server's contracts by \`./dev generate\`. Do not edit.\n\n${types}${aliases.join("")}`;
}

/** The text that each generated file should have, by its path from the project's root. */
export async function generatedFiles(program) {
  const print = (option) => execFileSync(program, ["schema", option], { encoding: "utf8", maxBuffer: 1 << 26 });
  const [openapi, asyncapi] = ["--openapi", "--asyncapi"].map((option) => JSON.parse(print(option)));
  const tables = { ...restTables(openapi), ...streamTables(asyncapi) };
  const pages = ["docs/rest.md", "docs/stream.md", "docs/events.md"];
  return {
    "docs/reference.md": print("--markdown"),
    "proto/typescript/src/generated.ts": await typescriptOf(openapi, asyncapi),
    ...Object.fromEntries(pages.map((page) => [page, withTables(page, tables)])),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of Object.entries(await generatedFiles(process.argv[2]))) writeFileSync(path, text);
}
