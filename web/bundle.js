// Bundles the scripts of the one-file page and the workbench into the folder named on the command line.
import { build } from "esbuild";

await build({
  entryPoints: { page: "src/page.ts", workbench: "src/workbench/main.tsx", index: "src/workbench/index.html" },
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  format: "iife",
  target: ["es2020", "safari15"],
  loader: { ".css": "text", ".html": "copy" },
  logLevel: "warning",
});
