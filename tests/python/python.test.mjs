// Runs the Python package's own tests, on the package of this build.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gymPython, python, withoutPackage } from "../e2e/support/python.mjs";

const suites = [["test_simulation"], ["test_client"], ["test_gym", gymPython]];

for (const [suite, interpreter] of suites) {
  const skip = withoutPackage() || (interpreter === null && "Gymnasium is not installed");
  test(suite, { skip }, async () => {
    const { status, stderr } = await python([`tests/python/${suite}.py`], interpreter);
    assert.equal(status, 0, stderr);
    assert.match(stderr, /Ran [1-9]\d* tests/);
  });
}
