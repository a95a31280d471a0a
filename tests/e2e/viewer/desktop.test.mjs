// What headless browsers cannot do: a window on an X server, with a real drag from another program and a real tab
// in front. Nothing drives the browser but the pointer and the keys, since automation keeps every tab visible.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chromiumCommand } from "../support/browser.mjs";
import { launch, runTool, scratchFolder, writeScratch } from "../support/program.mjs";
import { startServer } from "../support/server.mjs";
import { until } from "../support/wait.mjs";
import { SHAFT } from "./harness.mjs";

/** A window that offers a file to be dragged, as a file manager does. */
const FILE_MANAGER = `
  package require tkdnd
  wm title . Files
  wm geometry . 100x100+850+0
  tkdnd::drag_source register .
  bind . <<DragInitCmd>> {list copy DND_Files $argv}
  bind . <<DragEndCmd>> {puts ended; flush stdout}`;

const started = [];
const desktop = {};
let server;

function start(command) {
  started.unshift(launch(command, desktop));
  return started[0];
}

const xdotool = (words) => runTool(["xdotool", ...words.split(" ")], ".", desktop);
const windowCalled = (title) => until(() => xdotool(`search --onlyvisible --name ${title}`).catch(() => false), title);
const seeStreams = (count) => until(async () => (await server.metric("undercroft_viewers")) === count);

before(async () => {
  server = await startServer();
  const screen = start("Xvfb -displayfd 1 -nolisten tcp -screen 0 960x600x24".split(" "));
  desktop.DISPLAY = `:${await until(() => screen.output.stdout.trim())}`;
  const { id } = await server.createWorld(SHAFT);
  const options =
    "--no-first-run --no-sandbox --disable-background-networking --window-position=0,0 --window-size=800,600";
  start([
    ...chromiumCommand(),
    ...options.split(" "),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--user-data-dir=${scratchFolder()}`,
    `${server.url}/#world=${id}`,
  ]);
  await windowCalled("^Shaft");
});

after(async () => {
  for (const { child, exited } of started) await (child.kill() && exited);
  await server.stop();
});

test("a tab lets go of its stream while another is in front, and takes it up again", async () => {
  await seeStreams(1);
  await xdotool("mousemove 100 300 key ctrl+t");
  await seeStreams(0);
  await xdotool("key ctrl+w");
  await seeStreams(1);
});

test("a scenario that is dragged in from another program is played", async () => {
  const file = writeScratch({ ...SHAFT, name: "Dropped" }, "my dungeon.json");
  const files = start(["wish", writeScratch(FILE_MANAGER, "files.tcl"), file]);
  await windowCalled("^Files$");
  const worlds = async () => (await server.ok("GET", "/v1/worlds")).items;
  // A drop that comes before the page has agreed to take it is turned away, and a person would try again.
  await until(async () => {
    const drags = files.output.stdout;
    await xdotool("mousemove 900 50 mousedown 1");
    for (let x = 880; x > 200; x -= 40) await xdotool(`mousemove ${x} ${x > 800 ? 50 : 300} sleep 0.05`);
    await xdotool("mouseup 1");
    await until(() => files.output.stdout !== drags);
    return (await worlds()).length > 1;
  });
  await windowCalled("^Dropped");
  await until(async () => (await worlds()).some(({ name, running }) => name === "Dropped" && running));
  assert.equal(files.output.stderr, "");
});
