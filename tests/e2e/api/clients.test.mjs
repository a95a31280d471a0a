// The documented nginx configuration in front of the server, and the one-file client, both in real Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import https from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { exchange } from "../support/http.mjs";
import { assertProblem } from "../support/problems.mjs";
import { launch, scratchFolder } from "../support/program.mjs";
import { cave, crowd, dig } from "../support/scenarios.mjs";
import { serverFor } from "../support/server.mjs";
import { Stream } from "../support/stream.mjs";
import { until } from "../support/wait.mjs";

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

function makeCertificate(folder) {
  const [key, certificate] = [join(folder, "privkey.pem"), join(folder, "fullchain.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=dungeon.example.org";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "pipe" });
  return readFileSync(certificate);
}

/** nginx on docker/nginx.conf, changed only in its addresses and folders. */
async function proxyFor(t, server) {
  const folder = scratchFolder();
  const port = await freePort();
  const tls = { ca: makeCertificate(folder), servername: "dungeon.example.org" };
  const site = readFileSync("docker/nginx.conf", "utf8")
    .replace("127.0.0.1:8080", `127.0.0.1:${server.port}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/\/etc\/ssl\/undercroft|\/var\/log\/nginx/g, folder);
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${folder};`);
  const main = `daemon off; master_process off; pid ${folder}/pid; error_log stderr notice; events {}`;
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${spools.join(" ")}\n${site} }`);
  const nginx = launch(["nginx", "-e", "stderr", "-c", join(folder, "nginx.conf")], {
    PATH: `${process.env.PATH}:/usr/sbin`,
  });
  t.after(() => nginx.child.kill() && nginx.exited);
  const url = `https://127.0.0.1:${port}`;
  const request = (path, { headers, ...options } = {}) =>
    exchange(url + path, { agent: new https.Agent(tls), headers: { host: tls.servername, ...headers }, ...options });
  await until(() => {
    assert.equal(nginx.child.exitCode, null, nginx.output.stderr);
    return request("/healthz").catch(() => false);
  });
  const logs = () => readFileSync(join(folder, "undercroft.log"), "utf8") + nginx.output.stderr;
  return { url, tls, request, logs };
}

test("behind nginx, REST, the stream and the viewer work over TLS, and no token is logged", async (t) => {
  const server = await serverFor(t, { token: "behind-the-proxy" });
  const { token } = server;
  const proxy = await proxyFor(t, server);
  assert.equal((await proxy.request("/")).status, 200);
  assertProblem(await proxy.request("/v1/worlds"), 401);
  assertProblem(await proxy.request("/v1/worlds", { headers: { host: "localhost" } }), 401);
  const body = JSON.stringify(cave).padEnd(3_000_000);
  assert.equal((await proxy.request("/v1/worlds/far", { method: "PUT", body, token })).status, 201);

  const streamUrl = `${proxy.url.replace("https", "wss")}/v1/worlds/far/stream?token=${token}`;
  const stream = await Stream.open(streamUrl, server.contracts, proxy.tls);
  assert.equal((await stream.request({ type: "command", ...dig })).ok, true);
  await stream.assertShows(await server.ok("GET", "/v1/worlds/far/state"));
  await stream.close();

  const page = await openPage(browser, "about:blank", { ignoreHTTPSErrors: true });
  const frames = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(JSON.parse(payload))));
  await page.goto(`${proxy.url}/#world=far&token=${token}`);
  await until(() => frames.some(({ type }) => type === "snapshot"));
  await server.ok("POST", "/v1/worlds/far/step", { ticks: 100 });
  await until(() => frames.some(({ type, tick }) => type === "delta" && tick === 100));
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByLabel("Watch link").inputValue();
  assert.ok(link.startsWith(proxy.url) && !link.includes(token), link);
  await page.goto(link);
  await page.getByText("Watching").waitFor();
  await page.getByText("tick 100").waitFor();
  assert.deepEqual(page.errors, []);
  await page.close();

  await server.stop();
  await assert.rejects(Stream.open(streamUrl, server.contracts, proxy.tls), /502/);
  await until(() => /stream" 502/.test(proxy.logs()));
  assert.ok(!proxy.logs().includes(token), proxy.logs());
});

test("a server with no token stays shut behind nginx", async (t) => {
  const proxy = await proxyFor(t, await serverFor(t));
  assertProblem(await proxy.request("/v1/worlds"), 403);
  assertProblem(await proxy.request("/v1/worlds", { headers: { host: "localhost" } }), 403, { words: /--token/ });
});

test("the one-file client, opened from disk with a watch link, draws a live world", async (t) => {
  const file = "proto/examples/watch.html";
  assert.ok(readFileSync(file, "utf8").split("\n").length < 100);
  const server = await serverFor(t, { token: "secret" });
  // Its snapshot comes in parts.
  const world = await server.createWorld(crowd(900, 110));
  const { watch_token } = await server.ok("GET", `${world.path}/access`);
  const page = await openPage(browser, pathToFileURL(file).href);
  await page.getByLabel("Watch link").fill(`${server.url}/#world=${world.id}&token=${watch_token}`);
  await page.getByRole("button").click();
  await page.getByText("Tick 0, 900 creatures").waitFor();

  const colourAt = (x, y) =>
    page.evaluate(
      (at) =>
        document
          .querySelector("canvas")
          .getContext("2d")
          .getImageData(...at, 1, 1)
          .data.join(),
      [x * 16, y * 16],
    );
  assert.equal(await colourAt(0, 100), "20,18,26,255");
  const commands = [
    { op: "set_cell", x: 0, y: 100, terrain: "soil" },
    { op: "remove", id: 1 },
  ];
  await server.ok("POST", `${world.path}/step`, { ticks: 3, commands });
  await page.getByText("Tick 3, 899 creatures").waitFor();
  assert.equal(await colourAt(0, 100), "107,74,47,255");
  await server.ok("DELETE", world.path);
  await page.getByText("Closed (world_deleted)").waitFor();
  assert.deepEqual(page.errors, []);
});
