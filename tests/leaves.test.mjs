// One frame serves every creature in a leaf's state, so whatever outlives a yield would be shared among them all.
// A leaf is therefore a loop that is the first thing in its function, with the yield as the last thing in its body.
// This reads the sources as the formatter leaves them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const FUNCTION = /^(?:\[\[.*\]\] )?Behaviour ([\w:]+)\(([^{;]*)\) \{\n([\s\S]*?)^\}/gm;
const WHOLE_LOOP = /^ {2}while \([^;{]*\)\s+co_yield [^;]*;\n/;
const LOOP_WITH_BODY = /^ {2}while \([^;{]*\) \{\n((?: {4}.*\n|\n)*?) {4}co_yield [^;]*;\n {2}\}\n/;

const yields = (code) => code.match(/\bco_yield\b/g)?.length ?? 0;
const withoutComments = (code) => code.replace(/^ *\/\/.*\n| *\/\/.*/gm, "");

function faultsIn(source) {
  const code = withoutComments(source);
  const leaves = [...code.matchAll(FUNCTION)].filter(([, , , body]) => yields(body) > 0);
  const faults = leaves.flatMap(([, name, parameters, body]) => {
    if (!parameters.split(",").every((each) => /^\s*const [^&]+&/.test(each))) return `${name}: a parameter can change`;
    if (/\b(static|thread_local)\b(?! constexpr)/.test(body)) return `${name}: a static outlives the yield`;
    if (yields(body) > 1 || !(WHOLE_LOOP.test(body) || LOOP_WITH_BODY.test(body))) {
      return `${name}: it must begin with a while loop whose body ends in its only yield`;
    }
    return [];
  });
  const seen = leaves.reduce((sum, [, , , body]) => sum + yields(body), 0);
  return seen === yields(code) ? faults : [...faults, "a yield is outside any function that returns a Behaviour"];
}

test("nothing lives across a leaf's yield", () => {
  const sources = readdirSync("core").flatMap((folder) =>
    folder.includes(".") ? [] : readdirSync(`core/${folder}`).map((name) => `core/${folder}/${name}`),
  );
  const texts = sources.filter((path) => /\.[ch]pp$/.test(path)).map((path) => [path, readFileSync(path, "utf8")]);
  assert.ok(texts.some(([, text]) => yields(text) > 0));
  assert.deepEqual(
    texts.flatMap(([path, text]) => faultsIn(text).map((fault) => `${path}: ${fault}`)),
    [],
  );
});

const leaf = (lines, parameters = "const Self& self") => `Behaviour count(${parameters}) {\n${lines.join("\n")}\n}\n`;
for (const [what, source] of Object.entries({
  "a local before the loop": leaf(["  i32 steps = 0;", "  while (true) co_yield ++steps;"]),
  "a loop's counter": leaf(["  for (i32 steps = 1; steps < 9; ++steps) co_yield steps;"]),
  "a local that is read after the yield": leaf([
    "  while (true) {",
    "    const Cell was = self.body.cell;",
    "    co_yield 1;",
    "    self.body.home = was;",
    "  }",
  ]),
  "an inner loop": leaf(["  while (true) {", "    for (i32 i = 1; i < 3; ++i) co_yield i;", "  }"]),
  "a second yield": leaf(["  while (true) {", "    co_yield 1;", "    co_yield 2;", "  }"]),
  "a static": leaf(["  while (true) {", "    static i32 steps = 0;", "    co_yield ++steps;", "  }"]),
  "a parameter that is a copy": leaf(["  while (true) co_yield ++steps;"], "const Self& self, i32 steps"),
  "a lambda": "const auto count = []() -> Behaviour { co_yield 1; };\n",
})) {
  test(`${what} is caught`, () => assert.equal(faultsIn(source).length, 1));
}
