import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { runProgram } from "../support/program.mjs";
import { until } from "../support/wait.mjs";
import {
  button,
  CHROMIUM_ONLY,
  downloadedBy,
  openTab,
  SHAFT,
  see,
  seeDigPower,
  seeTick,
  stageOf,
  viewerSuite,
  worldIdOf,
} from "./harness.mjs";

const HALL = { rows: ["#########", "#.......#", "#.......#", "#.......#", "#########"] };
const DOZER = {
  glyph: "z",
  colour: "#d08030",
  decay_hp: 0,
  brain: {
    start: "doze",
    states: { doze: { do: "idle", transitions: [{ when: { after_ticks: 10 }, to: "stare" }] }, stare: { do: "idle" } },
  },
};
const DOZERS = {
  map: HALL,
  rules: { species: { dozer: DOZER } },
  creatures: [
    { species: "dozer", x: 1, y: 1 },
    { species: "dozer", x: 7, y: 3 },
  ],
};

describe("debugging in the viewer", () => {
  const suite = viewerSuite();

  it("lights a creature's live state and gives the reason for it", async (t) => {
    const { page, map, read, step } = await suite.visitWorld(t, DOZERS);
    await map.click(1, 1);
    await page.getByRole("img", { name: "States: doze, stare. Now in doze." }).waitFor();
    await see(page, "To stare if after ticks 10");
    await step(60);
    await page.getByRole("img", { name: /Now in stare/ }).waitFor();
    const { reason } = (await read("/creatures/1")).transitions.at(-1);
    await see(page.getByRole("region", { name: "Recent changes" }), `doze → stare ${reason.replaceAll("_", " ")}`);
  });

  it("gives orders, shows the search window, and walks a creature by the arrow keys", async (t) => {
    const { page, map, read, step } = await suite.visitWorld(t, DOZERS);
    const dozer = () => read("/creatures/1");
    await map.click(1, 1);
    await button(page, "Follow").click();
    await map.click(7, 3);
    await until(async () => (await dozer()).target === 2);
    await step(2);
    await see(page, /\d+ x \d+: steps to each cell/);
    await see(page, /\d+ steps, dashed/);

    await button(page, "Go here").click();
    await map.click(4, 1);
    await until(async () => (await dozer()).behaviour === "go_to");
    await button(page, "Roam").click();
    await until(async () => (await dozer()).behaviour === "roam");

    const { x, y } = await dozer();
    await button(page, "Take control").click();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    await until(async () => (await dozer()).y === y + 1);
    assert.equal((await dozer()).x, x + 2);
  });

  it("opens a link on a hero in the past, with his trail and dead ends", async (t) => {
    const rows = ["#E###", "#...#", "#.#.#", "###.#", "#K..#"];
    const world = await suite.server.createWorld({ map: { rows }, waves: [{ at: 1, party: ["swordsman"] }] });
    await suite.server.ok("POST", `${world.path}/step`, { ticks: 1000 });
    const { items } = await suite.server.ok("GET", `${world.path}/events?types=move`);
    const { tick, id } = items.find(({ x, y }) => x === 3 && y === 1);
    const page = await suite.visit(t, `/#world=${world.id}&tick=${tick}&creature=${id}`);
    await seeTick(page, tick);
    await see(page, `Swordsman #${id}`);
    await see(page, "4 cells, a solid line");
    await see(page, "1 cell, crossed out");
  });

  it("scrubs back, forks there, and leaves the original alone", async (t) => {
    const { world, page, map, read, step } = await suite.visitWorld(t, {
      ...SHAFT,
      creatures: [{ species: "slime", x: 2, y: 3 }],
    });
    await step(100);
    await map.click(5, 1);
    await seeDigPower(page, 9);
    await step(900);
    await seeTick(page, 1000);
    await button(page, /slime.* dies out at/).waitFor();
    await page.getByLabel("Timeline").fill("40");
    await seeTick(page, 40);
    await seeDigPower(page, 10);
    assert.ok(await button(page, "Dig").isDisabled());
    await page.waitForURL(/tick=40/);

    await button(page, "Fork here").click();
    await button(page, "Fork").click();
    await until(() => worldIdOf(page) !== world.id);
    await button(page, "Dig").and(page.locator(":enabled")).waitFor();
    await seeTick(page, 40);
    assert.equal(
      (await suite.server.ok("GET", `/v1/worlds/${worldIdOf(page)}/state`)).hash,
      (await read("/state?tick=40")).hash,
    );
    assert.equal((await read()).tick, 1000);
  });

  it("acts out a hit as it steps through the past", async (t) => {
    const world = await suite.server.createWorld({
      ...SHAFT,
      rules: { species: { swordsman: { attack: 777 } } },
      creatures: [{ species: "guard", x: 4, y: 2 }],
      waves: [{ at: 1, party: ["swordsman"] }],
    });
    await suite.server.ok("POST", `${world.path}/step`, { ticks: 200 });
    const { items } = await suite.server.ok("GET", `${world.path}/events?types=attack`);
    const { tick, amount } = items.find(({ species }) => species === "swordsman");
    const page = await suite.visit(t, `/#world=${world.id}&tick=${tick - 1}`);
    await seeTick(page, tick - 1);
    // Effects are born an hour from now, so that none is over before a frame has drawn it.
    await page.evaluate(() => {
      const later = performance.now() + 3_600_000;
      performance.now = () => later;
      window.lettered = [];
      CanvasRenderingContext2D.prototype.fillText = (text) => window.lettered.push(text);
    });
    await button(page, "Step one tick").click();
    await until(() => page.evaluate((text) => window.lettered.includes(text), String(amount)), "the damage");
    await seeTick(page, tick);
  });

  it("spreads a step over the time that the stream gives for it", async (t) => {
    const brain = { start: "go", states: { go: { do: "run", direction: "right" } } };
    const { world, page, map } = await suite.visitWorld(t, {
      map: { rows: ["X..X"] },
      rules: { species: { snail: { step_ticks: 100, decay_hp: 0, brain } } },
      creatures: [{ species: "snail", x: 1, y: 0 }],
    });
    // The page's clock stands still, but for when the test moves it.
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      window.clock = performance.now();
      performance.now = () => window.clock;
      window.requestAnimationFrame = (draw) => request(() => draw(window.clock));
    });
    await map.hover(2, 0);
    await suite.server.ok("PATCH", world.path, { running: true });
    await see(page.getByRole("tooltip"), "Snail #1");
    // A third of the way through its five seconds, it is still drawn on the cell that it has left.
    await page.evaluate(() => {
      window.clock += 1600;
      return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    });
    await map.click(1, 0);
    await page.getByRole("heading", { name: "Snail #1" }).waitFor();
  });

  it("shows a trap's drawing, variables and reactions, the status that it gives and what it says", async (t) => {
    const { page, map, step } = await suite.visitWorld(
      t,
      JSON.parse(`{
      "map": {"rows": ["E....K"]},
      "rules": {
        "statuses": {"poison": {"ticks": 2000}},
        "species": {"spikes": {
          "side": "neutral", "decay_hp": 0, "vars": {"charges": 2}, "meta": {"drawing": ["rrrr", "rrrr"]},
          "reactions": {"spring": {
            "on": {"type": "move", "species": "side.hero"}, "within": 0,
            "then": [{"op": "give", "who": "subject", "status": "poison"}, {"op": "damage", "who": "subject", "hp": 7},
                     {"op": "add", "var": "charges", "amount": -1}, {"op": "say", "text": "<b>Click.</b>"}]
          }}
        }}
      },
      "creatures": [{"species": "spikes", "x": 1, "y": 0}],
      "waves": [{"party": ["swordsman"]}]
    }`),
    );
    await step(70);
    await see(page.getByRole("status"), "<b>Click.</b>");
    // The hero may still be gliding across the trap, and would then take the click.
    await until(async () => {
      await map.click(1, 0);
      await page.locator(".sitter").waitFor();
      return page.locator(".sitter").getByText("Spikes #1").isVisible();
    });
    await see(page, "charges 1");
    await see(page, "spring has fired 1 time: on move (species side.hero) within 0");
    const middle = (canvas) => [...canvas.getContext("2d").getImageData(9, 8, 1, 1).data];
    assert.deepEqual(await page.locator(".sitter > canvas").evaluate(middle), [0xe6, 0x4c, 0x40, 255]);
    await button(page, /^Swordsman, /).click();
    await see(page, /^PoisonUntil 1:4\d$/);
    await openTab(page, "Log");
    await see(page, "Swordsman #2 loses 7 HP (spring)");
    await button(page, "Edit").click();
    await button(page.getByRole("region", { name: "Things" }), "Spikes").waitFor();
  });

  it("saves a test that passes, and a recording that opens again", async (t) => {
    const { world, page, map, step } = await suite.visitWorld(t, SHAFT);
    await map.click(5, 1);
    await seeDigPower(page, 9);
    await step(50);
    const saved = await downloadedBy(page, button(page, "Save as test"));
    assert.equal(saved.name, "shaft.json");
    assert.equal(JSON.parse(saved.bytes).commands.length, 1);
    assert.equal((await runProgram(["test", saved.path])).status, 0);

    await button(page, "Share").click();
    const { bytes } = await downloadedBy(page, button(page, "Download recording"));
    await page.goto(suite.server.url);
    await page.getByLabel("Choose a file").setInputFiles({ name: "any name", mimeType: "text/plain", buffer: bytes });
    await seeTick(page, 50);
    await seeDigPower(page, 9);
    assert.notEqual(worldIdOf(page), world.id);
  });

  it("counts the living and the dead, balances the books and logs the past", async (t) => {
    const creatures = [
      { species: "slime", count: 3, hp: 1 },
      { species: "lizardman", x: 1, y: 1, nutrient: 5 },
    ];
    const { page, step } = await suite.visitWorld(t, { map: HALL, creatures });
    await step(100);
    await page.reload();
    await openTab(page, "Life");
    await page.locator(".chart canvas").waitFor();
    await see(page.getByRole("listitem", { name: "lizardman" }), /^1$/);
    await page.getByRole("row", { name: "Slime 3" }).waitFor();
    await page.getByRole("row", { name: "Accounted for 5 0" }).waitFor();
    await see(page, "The books balance");
    await openTab(page, "Log");
    await see(page, "Slime #2 dies: starved");
  });

  it("holds only what is in view of a 2048 x 2048 world", CHROMIUM_ONLY, async (t) => {
    const { page } = await suite.visitWorld(t, { map: { generate: { kind: "open", width: 2048, height: 2048 } } });
    const regions = [];
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => regions.push(JSON.parse(payload).region)),
    );
    await page.reload();
    await stageOf(page).focus();
    for (let press = 0; press < 40; press++) await page.keyboard.press("s");
    await until(() => regions.some((region) => region?.y > 60));
    for (let press = 0; press < 20; press++) await page.keyboard.press("-");
    await until(() => regions.some((region) => region?.width > 200));
    assert.ok(regions.every((region) => !region || region.width * region.height < 400 * 400));
  });
});
