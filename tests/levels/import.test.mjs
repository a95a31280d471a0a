// `undercroft import` on small levels in each of the forms that LDtk and Tiled save.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { output, refusal, runProgram, writeScratch } from "../e2e/support/program.mjs";

async function imported(file, ...options) {
  const { status, stdout, stderr } = await runProgram(["import", file, ...options]);
  assert.equal(status, 0, stderr);
  return { ...JSON.parse(stdout), text: stdout, notes: stderr.replaceAll(`${file}: `, "") };
}

async function played({ text }) {
  const events = join(dirname(writeScratch("")), "events.jsonl");
  const { metrics } = JSON.parse(await output("run", writeScratch(text), "--json", "--events", events));
  return { outcome: metrics.outcome, events: readFileSync(events, "utf8").trim().split("\n").map(JSON.parse) };
}

const VAULT = "tests/levels/vault.tmx";
const tmx = (body, attributes = 'orientation="orthogonal"') =>
  writeScratch(`<map ${attributes} width="3" height="2" tilewidth="8" tileheight="8">${body}</map>`, "level.tmx");
const layer = (name, data) => `<layer name="${name}" width="3" height="2">${data}</layer>`;
const csv = (name, tiles) => layer(name, `<data encoding="csv">${tiles}</data>`);
const objects = (list) => `${csv("walls", "0,0,0,0,0,1")}<objectgroup>${list}</objectgroup>`;

const TILES = [7, 0, 0x80000002, 0, 0xe0000000, 7];
const bytes = Buffer.from(Uint32Array.from(TILES).buffer);
// A frame with one block that is stored as it is.
const zstd = (raw) =>
  Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, raw.length, 1 + raw.length * 8, 0, 0]), raw]);

test("every encoding of a Tiled layer gives the same walls, in XML and in JSON", async () => {
  const packed = { "": bytes, zlib: deflateSync(bytes), gzip: gzipSync(bytes), zstd: zstd(bytes) };
  const tmj = (fields) =>
    writeScratch({
      ...{ orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8 },
      layers: [{ type: "group", layers: [{ type: "tilelayer", name: "a", width: 3, height: 2, ...fields }] }],
    });
  const files = [
    tmx(csv("a", TILES.join(",\r\n"))),
    tmx(layer("a", `<data>${TILES.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")}</data>`)),
    tmj({ data: TILES }),
    ...Object.entries(packed).flatMap(([compression, data]) => [
      tmx(layer("a", `<data encoding="base64" compression="${compression}">\n ${data.toString("base64")}\n</data>`)),
      tmj({ encoding: "base64", compression, data: data.toString("base64") }),
    ]),
  ];
  for (const file of files)
    assert.deepEqual((await imported(file)).map.rows, ["#.#", "..#"], readFileSync(file, "utf8"));
  assert.deepEqual((await imported(files[0], "--walls", "a:2")).map.rows, ["..#", "..."]);
});

test("an infinite map ends where its tiles do, and its objects keep their places", async () => {
  const chunk = (x, y, tiles) => `<chunk x="${x}" y="${y}" width="2" height="2">${tiles}</chunk>`;
  const tiles = csv("a", chunk(-2, -2, "0,0,0,1") + chunk(0, 0, "0,1,0,0"));
  const level = await imported(tmx(`${tiles}<objectgroup><object type="slime" x="3" y="-3"/></objectgroup>`));
  assert.deepEqual(level.map.rows, ["#..", "..#"]);
  assert.deepEqual(level.creatures, [{ species: "slime", x: 1, y: 0 }]);
});

test("a button that refers to a door opens it, and the rest of a level is placed or listed", async () => {
  const level = await imported(VAULT);
  assert.deepEqual(level.map.rows, ["#E#######", "#......K#", "#.#.#####", "#.#...###", "#########"]);
  assert.deepEqual(level.creatures.at(-1), {
    species: "guard",
    x: 3,
    y: 3,
    hp: 5,
    route: [
      [3, 3],
      [5, 3],
    ],
  });
  assert.equal(level.notes, "left out 1 x Torch\n");
  const { outcome, events } = await played(level);
  const firstOn = (x, y) => events.findIndex((each) => each.species === "swordsman" && each.x === x && each.y === y);
  assert.equal(outcome, "heroes_won");
  assert.ok(firstOn(1, 3) >= 0 && firstOn(1, 3) < firstOn(5, 1));

  const unwired = readFileSync(VAULT, "utf8").replace('x="16" y="48"', 'x="96" y="16"');
  assert.equal((await played(await imported(writeScratch(unwired, "shut.tmx")))).outcome, "dungeon_won");
});

test("an object takes its class from its template or its tile, and a tile stands on its position", async () => {
  const file = tmx(
    `<tileset firstgid="5" source="set.tsx"/>${objects('<object template="a.tx" x="9" y="1"/><object gid="6" x="0" y="16" width="8" height="8"/><object template="gone.tx"/>')}`,
  );
  writeFileSync(join(dirname(file), "a.tx"), '<template><object class="wisp"/></template>');
  writeFileSync(join(dirname(file), "set.tsx"), '<tileset><tile id="1" type="slime"/></tileset>');
  const level = await imported(file);
  assert.deepEqual(level.creatures, [
    { species: "wisp", x: 1, y: 0 },
    { species: "slime", x: 0, y: 1 },
  ]);
  assert.match(level.notes, /left out the classes that gone\.tx gives: .*cannot read/);
});

test("each of many tile objects finds its class in its own tileset", async () => {
  const tiles = Array.from(
    { length: 20_000 },
    (_, id) => `<tile id="${id}" type="${id === 19_999 ? "slime" : "rock"}"/>`,
  );
  const sets = `<tileset firstgid="30001"><tile id="0" type="wisp"/></tileset><tileset firstgid="2">${tiles.join("")}</tileset>`;
  const gids = [1, 30_001, 30_002, ...tiles.map((_, id) => 2 + id)];
  const level = await imported(tmx(sets + objects(gids.map((gid) => `<object gid="${gid}" x="1" y="1"/>`).join(""))));
  assert.deepEqual(
    level.creatures.map(({ species }) => species),
    ["wisp", "slime"],
  );
  assert.match(level.notes, /left out 19999 x rock/);
});

test("a mapping names what the names do not, and may bring species", async () => {
  const file = tmx(
    objects('<object type="Big Bat" x="1" y="1"/><object type="slime" x="9" y="1"/><object type="wisp" x="17" y="9"/>'),
  );
  const mapping = {
    entities: { "big bat": "ogre", Slime: null, Ghost: "wisp" },
    rules: { species: { ogre: { extends: "guard", hp: 900 } } },
  };
  const level = await imported(file, "--mapping", writeScratch(mapping));
  assert.deepEqual(level.creatures, [{ species: "ogre", x: 0, y: 0 }]);
  assert.deepEqual(level.rules, mapping.rules);
  for (const words of [/1 x slime\n/, /1 x wisp, in a wall/, /Ghost fits no entity/]) assert.match(level.notes, words);
  assert.match(
    await refusal("import", file, "--mapping", writeScratch({ entities: { a: "slim" } })),
    /did you mean "slime"/,
  );
});

const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
const refers = (...ids) =>
  field(
    "targets",
    "Array<EntityRef>",
    ids.map((entityIid) => ({ entityIid })),
  );
// On a grid of 8 pixels, with its pivot at the middle of its feet.
const entity = (__identifier, x, y, ...fieldInstances) => ({
  ...{ __identifier, iid: `${__identifier}${x}`, px: [x * 8 + 4, y * 8 + 8], __pivot: [0.5, 1], width: 8, height: 8 },
  fieldInstances,
});
const ldtkLevel = (identifier, rows, entityInstances = []) => ({
  identifier,
  layerInstances: [
    { __identifier: "Things", __type: "Entities", __gridSize: 4, entityInstances },
    {
      ...{ __identifier: "Ground", __type: "IntGrid", __gridSize: 8, __cWid: rows[0].length, __cHei: rows.length },
      intGridCsv: [...rows.join("")].map(Number),
    },
    { __identifier: "Paint", __type: "AutoLayer" },
  ],
});
const intGridValues = ["Walls", "bedrock", "water"].map((identifier, index) => ({ identifier, value: index + 1 }));
const ldtk = (...levels) =>
  writeScratch({ defs: { layers: [{ identifier: "Ground", intGridValues }] }, levels }, "a.ldtk");

test("an LDtk project's levels are picked by name, wherever they are kept", async () => {
  const file = ldtk(ldtkLevel("First", ["0123"]), {
    identifier: "Second",
    layerInstances: null,
    externalRelPath: "b.ldtkl",
  });
  const separate = join(dirname(file), "b.ldtkl");
  assert.match(await refusal("import", file), /2 levels; choose with --level: First, Second/);
  assert.match(await refusal("import", file, "--level", "Second"), /b\.ldtkl: cannot read it/);
  writeFileSync(separate, JSON.stringify(ldtkLevel("Second", ["10"])));
  assert.deepEqual((await imported(file, "--level", "second")).map.rows, ["#."]);
  assert.deepEqual((await imported(separate)).map.rows, ["#."]);
  const first = await imported(file, "--level", "First");
  assert.deepEqual([first.name, first.map.rows], ["First", [".#X."]]);
  assert.match(first.notes, /took the value water for floor\nleft out the layer Paint\n/);
});

test("relays, deaths, keys, teleporters and messages lead a hero through an LDtk level", async () => {
  const level = await imported(
    ldtk(
      ldtkLevel(
        "Run",
        ["0000000000001000"],
        [
          entity("PlayerStart", 0, 0),
          entity("TriggerArea", 1, 0, refers("Repeater1")),
          entity("Repeater", 1, 0, refers("Repeater1", "Door2", "MessagePopUp9")),
          entity("Door", 2, 0, field("locked", "Bool", true)),
          entity("Item", 3, 0, field("type", "LocalEnum.Item", "Key")),
          entity("Door", 5, 0, field("locked", "Bool", true)),
          entity(
            "Enemy",
            6,
            0,
            field("life", "Int", 1),
            field("patrol", "Array<Point>", [{ cx: 14, cy: 1 }]),
            refers("Door8"),
          ),
          entity("Door", 8, 0),
          entity("MessagePopUp", 9, 0, field("texts", "Array<Multilines>", ["<Open>"])),
          entity("Door", 10, 0),
          entity("Teleporter", 11, 0, refers("Teleporter13")),
          entity("Teleporter", 13, 0, refers("Teleporter11")),
          entity("Exit", 15, 0),
        ],
      ),
    ),
  );
  const doors = level.creatures.map(({ species }) => species).filter((name) => name.endsWith("door"));
  assert.deepEqual(doors, ["wired_door", "locked_door", "wired_door", "door"]);
  assert.deepEqual(level.creatures.find(({ route }) => route).route, [
    [6, 0],
    [7, 0],
  ]);
  const { outcome, events } = await played(level);
  assert.equal(outcome, "heroes_won");
  assert.deepEqual(
    events.filter(({ type }) => type === "say").map(({ text }) => text),
    ["<Open>"],
  );
});

test("what is ambiguous, broken or too large is refused with the cause and the choices", async () => {
  const two = tmx(csv("Floor", "1,1,1,1,1,1") + csv("Rock", "0,0,0,0,0,1"));
  for (const [words, ...args] of [
    [/2 layers could hold the walls; .* --walls: Floor, Rock/, two],
    [/no layer is called Rok; .*: Floor, Rock/, two, "--walls", "Rok"],
    [/--level does not apply/, two, "--level", "1"],
    [/this map is hexagonal.*Orthogonal/, tmx(csv("a", "0"), 'orientation="hexagonal"')],
    [
      /both start at 0, 0 and player at 1, 0 could be the entrance/,
      tmx(objects('<object type="start"/><object name="player" x="9"/>')),
    ],
    [/the layer a is damaged: it does not hold 6 tiles/, tmx(csv("a", "1,1,x"))],
    [
      /the layer a is damaged/,
      tmx(
        layer(
          "a",
          `<data encoding="base64" compression="gzip">${gzipSync(Buffer.alloc(1e7)).toString("base64")}</data>`,
        ),
      ),
    ],
    [/"width" must be a whole number from 1 to 4096/, tmx('<layer name="a" width="99999" height="2"><data/></layer>')],
    [
      /its tiles span 5001 x 1 cells/,
      tmx(csv("a", [0, 5000].map((x) => `<chunk x="${x}" width="1" height="1">1</chunk>`).join(""))),
    ],
    [/nested more than 64 deep/, tmx("<group>".repeat(1e5) + "</group>".repeat(1e5))],
    [/line 2: the XML is broken/, writeScratch("<map>\n<layer></map>", "cut.tmx")],
  ]) {
    assert.match(await refusal("import", ...args), words);
  }
  assert.match(
    (await imported(two, "--walls", "Floor")).notes,
    /every cell of Floor has a tile.*--walls "Floor:1,2,3"/,
  );
});
