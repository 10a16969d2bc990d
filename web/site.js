// Puts the site together: `node site.js BINDINGS FOLDER`, where .ci/site has left the WebAssembly in BINDINGS.
// All but three files go in a folder named by their hash, so that no cache can mix two versions.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { OPTIONS } from "./bundling.js";

const [bindings, folder] = process.argv.slice(2).map((path) => resolve(path));
const source = (name) => readFileSync(join("src/site", name));

const { outputFiles } = await build({
  ...OPTIONS,
  entryPoints: {
    site: "src/site/main.ts",
    editor: "src/site/editor.worker.ts",
    search: "src/site/search.worker.ts",
    page: "src/page.ts",
  },
  alias: { "polyburr-wasm": join(bindings, "polyburr_wasm.js") },
  // Only the bindings' own way of fetching the module needs it, and that is not used.
  logOverride: { "empty-import-meta": "silent" },
  outdir: folder,
  write: false,
});
const assets = new Map([
  ...outputFiles.map(({ path, contents }) => [basename(path), contents]),
  ["polyburr.wasm", readFileSync(join(bindings, "polyburr_wasm_bg.wasm"))],
  ...["icon.svg", "icon.png"].map((name) => [name, source(name)]),
]);
const hash = [...assets.values(), source("index.html"), source("manifest.json")].reduce(
  (hash, contents) => hash.update(contents),
  createHash("sha256"),
);
const version = hash.digest("hex").slice(0, 12);
const [page, manifest] = ["index.html", "manifest.json"].map((name) => `${source(name)}`.replaceAll("ASSETS", version));

mkdirSync(join(folder, version), { recursive: true });
for (const [name, contents] of assets) writeFileSync(join(folder, version, name), contents);
writeFileSync(join(folder, "index.html"), page);
writeFileSync(join(folder, "manifest.json"), manifest);
// The viewer is only for pages that are downloaded, and the large icon for the home screen.
const inFolder = (name) => `${version}/${name}`;
const later = ["page.js", "icon.png"].map(inFolder);
const files = ["manifest.json", ...[...assets.keys()].map(inFolder).filter((path) => !later.includes(path))];
await build({
  ...OPTIONS,
  entryPoints: ["src/site/service/service.worker.ts"],
  define: { SITE: JSON.stringify({ version, page, files, later }) },
  outfile: join(folder, "service.js"),
});
