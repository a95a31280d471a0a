// The editor's changes to a scenario's text, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { writeScratch } from "../support/program.mjs";

const [bundle] = buildSync({
  entryPoints: ["server/viewer/src/editor/document.ts"],
  bundle: true,
  format: "esm",
  mainFields: ["module", "main"],
  write: false,
}).outputFiles;
const { parseJson, withItem, withoutItems, withValue } = await import(writeScratch(bundle.text, "document.mjs"));

test("an addition follows the layout round it, and leaves a comment with its member", () => {
  assert.equal(withItem('{"a": [1, 2]}', ["a"], 3), '{"a": [1, 2, 3]}');
  assert.equal(withItem("{}", ["a", "b"], 3), '{"a": {"b": [3]}}');
  assert.equal(withItem("[\r\n\t1 // one\r\n]", [], 2), "[\r\n\t1, // one\r\n\t2\r\n]");
  assert.equal(withValue('{\n    "a": 1 // one\n}', ["b"], 2), '{\n    "a": 1, // one\n    "b": 2\n}');
  const long = JSON.stringify("x".repeat(97));
  assert.equal(withItem(`[${long}]`, [], 2), `[\n  ${long},\n  2\n]`);
  assert.throws(() => withValue('{"a": 1}', ["a", "b"], 2));
});

test("a line that an addition makes too long is laid out afresh, and no other", () => {
  const text = '{\n  "a":[1,2],\n  "rules": {"dig_power": 100, "species": {"slime": {"hp": 1}}}\n}';
  const long = "x".repeat(50);
  const species = `    "species": {\n      "slime": {"hp": 1, "description": "${long}"}\n    }`;
  assert.equal(
    withValue(text, ["rules", "species", "slime", "description"], long),
    `{\n  "a":[1,2],\n  "rules": {\n    "dig_power": 100,\n${species}\n  }\n}`,
  );
});

test("a removal takes its line or its gap, and any object that it empties", () => {
  const without = (text, ...path) => withValue(text, path, undefined);
  assert.deepEqual(
    [0, 1, 2].map((index) => without("[1, 2, 3]", index)),
    ["[2, 3]", "[1, 3]", "[1, 2]"],
  );
  assert.equal(without("[\n  1, // one\n  2\n]", 1), "[\n  1 // one\n]");
  assert.equal(without("[\n  1,\n  2\n]", 0), "[\n  2\n]");
  assert.equal(without('{"a": {"b": {"c": 1}}, "d": "//"}', "a", "b", "c"), '{"d": "//"}');
  assert.equal(without('{"a": [1]}', "a", 0), '{"a": []}');
});

test("wherever comments stand, every edit keeps them and gives the right value", () => {
  const tokens = '{ "a" : [ { "n" : 1 } , { "n" : 2 } , { "n" : 3 } ] , "b" : { "c" : [ ] } }'.split(" ");
  const [one, two, three] = [{ n: 1 }, { n: 2 }, { n: 3 }];
  const [a, b] = [[one, two, three], { c: [] }];
  const edits = [
    [(text) => withItem(text, ["a"], 4), { a: [...a, 4], b }],
    [(text) => withItem(text, ["b", "c"], 4), { a, b: { c: [4] } }],
    [(text) => withValue(text, ["b", "d"], 4), { a, b: { c: [], d: 4 } }],
    [(text) => withValue(text, ["a"], 4), { a: 4, b }],
    [(text) => withValue(text, ["a", 1], 4), { a: [one, 4, three], b }],
    [(text) => withValue(text, ["a"], undefined), { b }],
    [(text) => withValue(text, ["b", "c"], undefined), { a }],
    ...[[1], [2], [3], [1, 2], [2, 3], [1, 3], [1, 2, 3]].map((gone) => [
      (text) => withoutItems(text, ["a"], ({ n }) => gone.includes(n)),
      { a: a.filter(({ n }) => !gone.includes(n)), b },
    ]),
  ];
  const styles = [(n) => `/* note ${n}, ] */`, (n) => `// note ${n}, ]\n`, (n) => `\r\n  // note ${n}\r\n  `];
  const placings = [() => true, ...tokens.map((_, place) => (at) => at === place)];
  const notesOf = (text) => text.match(/note \d+/g).sort();
  for (const style of styles) {
    for (const isNoted of placings) {
      const text = tokens.map((token, at) => token + (isNoted(at) ? style(at) : "")).join("");
      for (const [edit, value] of edits) {
        const edited = edit(text);
        assert.deepEqual([parseJson(edited), notesOf(edited)], [value, notesOf(text)], `${text}\nbecame\n${edited}`);
      }
    }
  }
});
