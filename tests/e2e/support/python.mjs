// Python, with the package `undercroft` of the build under test.
import { dirname, join } from "node:path";
import { isSanitized, launch, program } from "./program.mjs";

export const pythonSettings = {
  UNDERCROFT_BIN: program,
  PYTHONPATH: join(dirname(program), "python"),
  PYTHONDONTWRITEBYTECODE: "1",
};

/** One that has Gymnasium, which Debian does not. `./dev test` makes it where it can. */
export const gymPython = process.env.GYM_PYTHON ?? null;

/** Why the compiled module cannot be tested, or false. */
export const withoutPackage = () => isSanitized() && "Python cannot load a module that was built with a sanitizer";

/** Runs to the end, and gives {status, stdout, stderr}. */
export async function python(args, interpreter = "/usr/bin/python3") {
  const { output, exited } = launch([interpreter, ...args], pythonSettings);
  return { status: await exited, ...output };
}
