// The manual's examples, and a shell to type them into.
import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { launch, program, scratchFolder } from "./program.mjs";

export const blocksOf = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);

/** Points an example at a test's own server. */
export const aimedAt = (server, text) => text.replace(/(localhost|127\.0\.0\.1):8080/g, new URL(server.url).host);

// Status 1 is an answer from diff and compare, and a failure from anything else.
const PRELUDE = `
  curl() { command curl --silent --fail-with-body --noproxy "*" "$@"; }
  undercroft() { "$UNDERCROFT_BIN" "$@" || [[ $? == 1 && $1 =~ diff|compare ]]; }`;

/** Stands in for a checkout, since examples write files. Of the regression scenarios it has one quick folder. */
export function readersFolder() {
  const folder = scratchFolder();
  for (const name of ["proto", "tests"]) symlinkSync(resolve(name), join(folder, name));
  cpSync("scenarios/regression/ai", join(folder, "scenarios/regression/ai"), { recursive: true });
  cpSync("scenarios/mechanics", join(folder, "scenarios/mechanics"), { recursive: true });
  return folder;
}

/** Starts a script in a process group of its own, and gives what `launch` does. */
export function startCommands(script, folder = readersFolder()) {
  const shell = ["setsid", "bash", "-eo", "pipefail", "-c", `${PRELUDE}\ncd "$FOLDER"\n${script}`];
  return launch(shell, { UNDERCROFT_BIN: program, FOLDER: folder, TMPDIR: folder, PYTHONDONTWRITEBYTECODE: "1" });
}

/** The stdout of a script whose every command must succeed. */
export async function runCommands(script, folder) {
  const { output, exited } = startCommands(script, folder);
  assert.equal(await exited, 0, output.stderr + output.stdout.slice(-500));
  return output.stdout;
}
