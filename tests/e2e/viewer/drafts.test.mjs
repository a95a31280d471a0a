// The editor never loses or overwrites work without saying so.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  button,
  choose,
  editedText,
  mapOf,
  openTab,
  SHAFT,
  see,
  seeToast,
  seeVerdict,
  viewerSuite,
} from "./harness.mjs";

const NEW_NAME = /status of 404/;

describe("work in the editor", () => {
  const suite = viewerSuite();
  const saved = (name) => suite.server.ok("GET", `/v1/scenarios/${name}`);
  const edited = async (page) => JSON.parse(await editedText(page));

  it("marks an old draft, which replaces newer work only when told to", async (t) => {
    const { page, map } = await suite.visitEditor(t, "shared", SHAFT);
    await map.click(5, 1);
    await see(page, "Unsaved draft");
    await suite.server.ok("PUT", "/v1/scenarios/shared", { ...SHAFT, seed: 77 });
    await page.goto(suite.server.url);
    await page.getByRole("listitem", { name: "Shaft" }).getByRole("link", { name: "Edit" }).click();
    assert.equal((await edited(page)).seed, 77);
    await page.getByRole("link", { name: "Open the draft" }).click();
    await see(page, "may have newer work than this draft");
    await button(page, "Save").click();
    await page.keyboard.press("Enter");
    await see(page, "has been saved since this draft began");
    assert.equal((await saved("shared")).seed, 77);
    await button(page, "Overwrite it").click();
    await seeToast(page, "Saved as shared");
    assert.equal((await saved("shared")).map.rows[1], "####..###");
  });

  it("keeps a save that comes between its own check and its write", async (t) => {
    const { page, map } = await suite.visitEditor(t, "raced", SHAFT, { expected: /status of 412/ });
    await map.click(5, 1);
    await page.route("**/v1/scenarios/raced", async (route) => {
      await suite.server.ok("PUT", "/v1/scenarios/raced", { ...SHAFT, seed: 78 });
      await route.continue();
    });
    await button(page, "Save").click();
    await page.keyboard.press("Enter");
    await see(page, "has been saved since this draft began");
    assert.equal((await saved("raced")).seed, 78);
  });

  it("gives two tabs a draft each, even where one began as a copy of the other", async (t) => {
    const { page, map } = await suite.visitEditor(t, "twice", SHAFT);
    await map.click(5, 1);
    await page.waitForURL(/draft=/);
    const other = await suite.visit(t, page.url(), { beside: page });
    await seeVerdict(other, "Valid");
    await mapOf(other, { width: 9, height: 7 }).click(3, 1);
    await page.waitForURL((url) => url.href !== other.url());
    await Promise.all([page.reload(), other.reload()]);
    assert.deepEqual([(await edited(page)).map.rows[1], (await edited(other)).map.rows[1]], ["####..###", "###...###"]);
  });

  it("offers a free name, takes one as people type it, and asks before it replaces another scenario", async (t) => {
    await suite.server.ok("PUT", "/v1/scenarios/dungeon", SHAFT);
    const page = await suite.visit(t, "/", { expected: NEW_NAME });
    await choose(page, "Edit a file", "a.json", JSON.stringify({ ...SHAFT, name: "地下" }));
    const save = async (name) => {
      await button(page, "Save").click();
      if (name) await page.getByLabel("Save as").fill(name);
      await page.keyboard.press("Enter");
    };
    await save();
    await seeToast(page, "Saved as dungeon-2");
    await save("My Dungeon");
    await seeToast(page, "Saved as my-dungeon");
    await save("dungeon");
    await see(page, "is the name of another scenario");
    assert.deepEqual([(await saved("dungeon")).name, (await saved("my-dungeon")).name], ["Shaft", "地下"]);
  });

  it("lists drafts at home, those that 0.1.0 stored too, and says when there is no room for one", async (t) => {
    const page = await suite.visit(t, "/");
    const text = JSON.stringify({ ...SHAFT, name: "From before" });
    await page.evaluate((value) => localStorage.setItem("undercroft / draft file old.json", value), text);
    await page.reload();
    await page.getByRole("region", { name: "Your drafts" }).getByRole("link", { name: "From before" }).click();
    await seeVerdict(page, "Valid");
    assert.equal(await editedText(page), text);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await mapOf(page, { width: 9, height: 7 }).click(5, 1);
    await see(page, "no room to keep the draft");
  });

  it("paints round the entrance and the king", async (t) => {
    const { page, map } = await suite.visitEditor(t, "landmarks", SHAFT);
    await map.drag([3, 0], [5, 0]);
    await button(page, "Soil").click();
    await map.click(4, 5);
    await seeToast(page, "The king is here");
    await button(page, "King").click();
    await map.click(4, 0);
    await seeToast(page, "The entrance is here");
    assert.deepEqual((await edited(page)).map.rows, ["###.E.###", ...SHAFT.map.rows.slice(1)]);
  });

  it("keeps orders and expectations on their creatures as others come and go", async (t) => {
    const creatures = [1, 2, 3].map((x) => ({ species: "guard", x, y: 1 }));
    const { page, map } = await suite.visitEditor(t, "ordered", {
      map: { rows: ["######", "#....#", "######"] },
      creatures,
      commands: [
        { at: 1, op: "order", id: 2, state: "follow", target: 3 },
        { at: 1, op: "spawn", species: "slime" },
        { at: 2, op: "remove", id: 4 },
      ],
      expect: [{ event: { type: "move", id: 2 } }],
    });
    const ids = async () => {
      const { commands, expect } = await edited(page);
      return [commands[0].id, commands[0].target, commands[2].id, expect[0].event.id];
    };
    await button(page, "Remove").click();
    await map.click(1, 1);
    assert.deepEqual(await ids(), [1, 2, 3, 1]);
    await map.click(2, 1);
    await seeToast(page, "/commands/0/id names it");
    await openTab(page, "Setup");
    await button(page, "Replace the map").click();
    await openTab(page, "Paint");
    await button(page, "Hound").click();
    await map.click(4, 1);
    assert.deepEqual(await ids(), [1, 2, 4, 1]);
    assert.deepEqual(
      (await edited(page)).creatures.map(({ x }) => x),
      [2, 3, 4],
    );
  });

  it("removes the very creature that is clicked, of those placed at random", async (t) => {
    const scenario = { map: { rows: ["........", "........"] }, creatures: [{ species: "slime", count: 3, hp: 5 }] };
    const { page, map } = await suite.visitEditor(t, "scattered", scenario);
    const [first, ...rest] = (await suite.server.ok("POST", "/v1/previews", scenario)).state.creatures;
    await button(page, "Remove").click();
    await map.click(first.x, first.y);
    assert.deepEqual(
      (await edited(page)).creatures,
      rest.map(({ x, y }) => ({ species: "slime", hp: 5, x, y })),
    );
  });
});
