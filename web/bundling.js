// What the bundles of the program and of the site have in common.

/** The oldest browsers that have all that the page uses: WebAssembly's vectors, compression, color-mix() and :has(). */
export const OPTIONS = {
  bundle: true,
  minify: true,
  format: "iife",
  target: ["safari16.4", "chrome111", "firefox121"],
  loader: { ".css": "text", ".html": "copy" },
  logLevel: "warning",
};
