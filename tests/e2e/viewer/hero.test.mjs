// Playing a hero through his link.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { until } from "../support/wait.mjs";
import { button, CHROMIUM_ONLY, PHONE, see, seeTick, viewerSuite } from "./harness.mjs";

const CORRIDOR = {
  name: "Corridor",
  map: { rows: ["#####", "E..K#", "#####"] },
  rules: { species: { post: { hp: 1, decay_hp: 0, brain: { states: { wait: { do: "idle" } } } } } },
  waves: [{ at: 1000, party: ["swordsman"] }],
};

describe("a hero's link", () => {
  const suite = viewerSuite({ token: "a-token-for-the-hero-tests" });

  /** The world stays paused, and `turn` runs it until the deed that was just asked for is done. */
  function helpersFor(world) {
    const read = (part) => suite.server.ok("GET", world.path + part);
    const command = (body) => suite.server.ok("POST", `${world.path}/commands`, body);
    const turn = async () => {
      await until(async () => (await read("/creatures/1")).next_act);
      await suite.server.ok("POST", `${world.path}/step`, { ticks: 60 });
      return read("/state");
    };
    return { command, turn };
  }

  it("is offered by Share, and wins the game by keys", async (t) => {
    const world = await suite.server.createWorld(CORRIDOR);
    const owner = await suite.visit(t, suite.server.link);
    await owner.locator(`a[href$="${world.id}"]`).click();
    await button(owner, "Share").click();
    const page = await suite.visit(t, await owner.getByLabel("Hero link").inputValue());
    const { command, turn } = helpersFor(world);
    const press = async (key) => {
      const state = await page.keyboard.press(key).then(turn);
      await seeTick(page, state.tick);
      return state;
    };
    await see(page, "You will have a hero when the next wave enters");
    assert.equal(await button(page, /^(Dig|Call wave)$/).count(), 0);
    await command({ op: "start_wave" });
    await command({ op: "spawn", species: "post", x: 1, y: 1 });
    await page.getByRole("tab", { name: "Inspect" }).click();
    await button(page, "Post").waitFor();
    await see(page, "He goes his own way");

    assert.equal((await press("ArrowRight")).metrics["deaths.post.slain"], 1);
    for (const x of [1, 2, 3]) assert.equal((await press("d")).game.heroes[0].x, x);
    assert.equal((await press("e")).game.carrier, 1);
    await see(page, "Drag the king to the entrance!");
    for (let step = 0; step < 3; step++) await press("ArrowLeft");
    await see(page.getByRole("region", { name: "The ending" }), "The king is taken!");
  });

  it("walks him by touch, with the pad in view on a phone", CHROMIUM_ONLY, async (t) => {
    const world = await suite.server.createWorld(CORRIDOR);
    const { hero_token } = await suite.server.ok("GET", `${world.path}/access`);
    const page = await suite.visit(t, `/#world=${world.id}&token=${hero_token}`, PHONE);
    const { command, turn } = helpersFor(world);
    await command({ op: "start_wave" });
    const { y, height } = await page.getByRole("region", { name: "Your hero" }).boundingBox();
    assert.ok(y + height <= PHONE.viewport.height + 1, `${y + height}`);
    await button(page, "Go right").tap();
    assert.equal((await turn()).game.heroes[0].x, 1);
  });
});
