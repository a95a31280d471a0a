import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { HOST_NAME } from "../support/browser.mjs";
import {
  button,
  mapOf,
  ONE_BROWSER,
  OUTAGE,
  openTab,
  SHAFT,
  see,
  seeDigPower,
  seeTick,
  seeVerdict,
  viewerSuite,
} from "./harness.mjs";

const TOKEN = "a-token-for-the-viewer-tests";

describe("the viewer on a server with a token", () => {
  const suite = viewerSuite({ token: TOKEN });

  it("opens from the printed link, and takes the token out of the address", async (t) => {
    const page = await suite.visit(t, suite.server.link);
    await button(page, "Watch a raid").waitFor();
    assert.ok(!page.url().includes(TOKEN));
    await page.reload();
    await button(page, "Watch a raid").click();
    await button(page, "Pause").waitFor();
  });

  it("asks for the token when the link has none", async (t) => {
    const page = await suite.visit(t, "/", { expected: /status of 401/ });
    await page.getByLabel("Token").fill(TOKEN);
    await button(page, "Enter").click();
    await button(page, "Watch a raid").waitFor();
  });

  it("says that a token is wrong, and keeps the right one through wrong ones and share links", async (t) => {
    const world = await suite.server.createWorld({ ...SHAFT, name: "Shared" });
    const { watch_token } = await suite.server.ok("GET", `${world.path}/access`);
    const page = await suite.visit(t, suite.server.link, { expected: /status of 401/ });
    await button(page, "Watch a raid").waitFor();
    await page.goto(`${suite.server.url}/#token=stale`);
    await see(page, "The token in this link is not this server's");
    const enter = async (text) => {
      await page.getByLabel("Token").fill(text);
      await page.keyboard.press("Enter");
    };
    await enter("guess");
    await see(page, "That is not this server's token");
    await enter(`${suite.server.url}/#world=${world.id}&token=${watch_token}`);
    await see(page, "Watching");
    await see(page, "Its owner has paused this world");
    await page.goto(suite.server.url);
    await button(page, "Watch a raid").waitFor();
  });

  it("tells a guest that a link is cut or its world is gone, and asks for no token", async (t) => {
    const world = await suite.server.createWorld(SHAFT);
    const { watch_token } = await suite.server.ok("GET", `${world.path}/access`);
    const page = await suite.visit(t, `/#world=${world.id}&token=${watch_token}`, { expected: /status of 401/ });
    await seeTick(page, 0);
    await suite.server.ok("DELETE", world.path);
    await see(page, "The world has been deleted, or the link was cut short");
    assert.equal(await page.getByLabel("Token").count(), 0);
    await page.goto(`${suite.server.url}/#world=${world.id}`);
    await see(page, "This link has no token");
  });

  it("shares a link on plain HTTP under a host name", async (t) => {
    const world = await suite.server.createWorld(SHAFT);
    const site = `http://${HOST_NAME}:${suite.server.port}`;
    const owner = await suite.visit(t, `${site}/#token=${TOKEN}`);
    await owner.locator(`a[href$="${world.id}"]`).click();
    await button(owner, "Share").click();
    const link = await owner.getByLabel("Play link").inputValue();
    assert.deepEqual([link.startsWith(site), await owner.evaluate(() => isSecureContext)], [true, false]);
    const player = await suite.visit(t, link);
    await see(player, "Guest player");
    await mapOf(player, world).click(5, 1);
    await seeDigPower(owner, 9);
  });

  it("shares a link that plays and a link that only watches", ONE_BROWSER, async (t) => {
    const world = await suite.server.createWorld(SHAFT);
    const owner = await suite.visit(t, suite.server.link);
    await owner.locator(`a[href$="${world.id}"]`).click();
    await button(owner, "Share").click();
    const links = [await owner.getByLabel("Play link").inputValue(), await owner.getByLabel("Watch link").inputValue()];
    assert.ok(links.every((link) => !link.includes(TOKEN)));

    const [player, watcher] = [await suite.visit(t, links[0]), await suite.visit(t, links[1])];
    await seeDigPower(player, 10);
    await mapOf(player, world).click(5, 1);
    await seeDigPower(watcher, 9);
    assert.ok(await button(player, "Run").isDisabled());
    assert.ok(await button(watcher, "Dig").isDisabled());
    await button(watcher, "Share").click();
    await watcher.getByLabel("Watch link").waitFor();
    assert.equal(await watcher.getByLabel("Play link").count(), 0);
  });
});

describe("the viewer in hard conditions", () => {
  const suite = viewerSuite();

  it("reconnects after the server restarts", async (t) => {
    const { page, map, step } = await suite.visitWorld(t, SHAFT, {
      expected: OUTAGE,
    });
    await map.click(5, 1);
    await seeDigPower(page, 9);
    await suite.server.stop();
    await see(page, "Reconnecting");
    await suite.server.start();
    await step(30);
    await seeTick(page, 30);
    await map.click(6, 1);
    await seeDigPower(page, 8);
  });

  it("says that the server is away, on every screen, and recovers", ONE_BROWSER, async (t) => {
    const { world, page } = await suite.visitWorld(
      t,
      { ...SHAFT, creatures: [{ species: "slime", x: 2, y: 3 }] },
      { expected: OUTAGE },
    );
    await suite.server.ok("PATCH", world.path, { running: true, speed: 0.25 });
    const home = await suite.visit(t, "/", { expected: OUTAGE });
    const editor = await suite.visitEditor(t, "away", SHAFT, { expected: OUTAGE });
    await see(home, "Running");
    await suite.server.stop();
    await openTab(page, "Life");
    await editor.map.click(5, 1);
    for (const each of [page, home, editor.page]) await see(each, "Trying again");
    assert.equal(await home.getByText("Running ·").count(), 0);
    await suite.server.start();
    await see(page, "The books balance");
    await see(home, "Running ·");
    await seeVerdict(editor.page, "Valid");
  });

  it("says so when its world is deleted from the home screen", async (t) => {
    const { world, page } = await suite.visitWorld(t, SHAFT, { expected: /status of 404/ });
    const home = await suite.visit(t, "/");
    await button(home, `Delete world ${world.id}`).click();
    await button(home, "Delete").click();
    await see(page, "Nothing down here");
  });

  it("keeps HTML in names as text on every screen", async (t) => {
    const html = (label) => `<img><script>alert(1)</script>${label}`;
    const [species, state] = [html("s"), html("t")];
    const scenario = {
      ...SHAFT,
      name: html("name"),
      description: html("description"),
      rules: {
        species: {
          [species]: { glyph: "<", description: html("about"), brain: { states: { [state]: { do: "idle" } } } },
        },
      },
      creatures: [{ species, x: 2, y: 3 }],
    };
    await suite.server.ok("PUT", "/v1/scenarios/html", scenario);
    const { page, map, step } = await suite.visitWorld(t, scenario);
    const isText = async (text) => {
      await see(page, text);
      assert.equal(await page.locator("img, body script").count(), 0);
    };
    await isText(scenario.name);
    await isText(scenario.description);
    await map.click(2, 3);
    for (const text of [species, state, html("about")]) await isText(text);
    await openTab(page, "Life");
    await step(400);
    await see(page.getByRole("region", { name: "Deaths by cause" }), species);
    await openTab(page, "Log");
    await isText(`${species} #1 dies`);
    await page.goto(suite.server.url);
    await isText(scenario.description);
    await page.goto(`${suite.server.url}/#edit=html`);
    await button(page, "Route").waitFor();
    await isText(species);
  });

  it("asks nothing of any other host, and weighs under 300 KB gzipped", async (t) => {
    const page = await suite.visit(t, "/");
    await page.locator("canvas[aria-busy=false]").first().waitFor();
    const urls = await page.evaluate(() => [
      location.href,
      ...performance.getEntriesByType("resource").map(({ name }) => name),
    ]);
    assert.ok(urls.every((url) => url.startsWith(suite.server.url)));
    let bytes = 0;
    for (const url of urls.filter((each) => !each.includes("/v1/")))
      bytes += gzipSync(await (await page.request.get(url)).body()).length;
    assert.ok(bytes > 20_000 && bytes < 300_000, `${bytes} bytes`);
  });
});
