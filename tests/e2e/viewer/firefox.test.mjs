// The viewer's browser tests once more, in Firefox. A sanitizer would learn nothing new from that.
import { isSanitized } from "../support/program.mjs";

process.env.TEST_BROWSER = "firefox";
const suites = isSanitized() ? [] : ["access", "debug", "drafts", "edit", "game", "hero", "history", "input", "play"];
for (const name of suites) await import(`./${name}.test.mjs`);
