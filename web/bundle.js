// Bundles the scripts of the one-file page and the workbench into the folder named on the command line.
import { build } from "esbuild";
import { OPTIONS } from "./bundling.js";

await build({
  ...OPTIONS,
  entryPoints: { page: "src/page.ts", workbench: "src/served/main.ts", index: "src/served/index.html" },
  outdir: process.argv[2],
});
