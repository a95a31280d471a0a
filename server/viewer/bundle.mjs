// Bundles the viewer into the folder named by the one argument.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const out = process.argv[2];

const { metafile } = buildSync({
  entryPoints: [
    { in: join(here, "src/main.tsx"), out: "viewer" },
    { in: join(here, "src/editor/text-editor.ts"), out: "text-editor" },
    { in: join(here, "src/styles/index.css"), out: "viewer" },
  ],
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  mainFields: ["module", "main"],
  target: "es2022",
  loader: { ".woff": "file" },
  assetNames: "display",
  metafile: true,
  logLevel: "warning",
});

for (const name of ["index.html", "icon.svg"]) copyFileSync(join(here, name), join(out, name));

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `${name}\n\n${file ? readFileSync(join(folder, file), "utf8") : license}`;
}

const packages = Object.keys(metafile.inputs).flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
writeFileSync(join(out, "licences.txt"), [...new Set(packages)].sort().map(licenceOf).join("\n\n"));
