// The program under test, and scratch files for it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const program = resolve(process.env.UNDERCROFT_BIN ?? "build/release/undercroft");

let sanitized;
/** Under a sanitizer, the memory of the process says little about the program's own. */
export function isSanitized() {
  sanitized ??= [readFileSync(program)].some((bytes) => bytes.includes("__asan_init") || bytes.includes("__tsan_init"));
  return sanitized;
}

const ownSettings = ([name]) => name.startsWith("UNDERCROFT_");
const environment = Object.fromEntries(Object.entries(process.env).filter((entry) => !ownSettings(entry)));

const children = new Set();
const folders = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A folder that is removed when the tests end. */
export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "undercroft-")));
  return folders.at(-1);
}

/** Writes text, or a value as JSON, to a new file, and gives its path. */
export function writeScratch(content, name = "scenario.json") {
  const path = join(scratchFolder(), name);
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

/** Starts a command that will not outlive the tests. Its `output` grows, and `exited` gives its status or signal. */
export function launch([command, ...args], env = {}) {
  const child = spawn(command, args, { env: { ...environment, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  children.add(child);
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const exited = new Promise((done, fail) =>
    child.on("close", (code, signal) => done(code ?? signal)).on("error", fail),
  );
  child.on("close", () => children.delete(child));
  return { child, output, exited };
}

/** Launches a command that never ends by itself. If the test `t` failed first, it would keep the tests from ending. */
export function launchFor(t, command, env) {
  const launched = launch(command, env);
  t.after(() => launched.child.kill("SIGKILL"));
  return launched;
}

/** The stdout of any command that must succeed, run in a folder. */
export async function runTool(command, folder, env) {
  const { output, exited } = launch(["env", "--chdir", folder, ...command], env);
  assert.equal(await exited, 0, `${command.join(" ")}\n${output.stdout}${output.stderr}`);
  return output.stdout;
}

/** Runs the program to its end, and gives {status, stdout, stderr}. */
export async function runProgram(args, env) {
  const { output, exited } = launch([program, ...args], env);
  const status = await exited;
  return { status, ...output };
}

/** The stdout of a command that must succeed. */
export async function output(...args) {
  const { status, stdout, stderr } = await runProgram(args);
  assert.equal(status, 0, stderr);
  return stdout;
}

/** The stderr of a command that must be refused as bad input. */
export async function refusal(...args) {
  const { status, stdout, stderr } = await runProgram(args);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
  return stderr;
}
