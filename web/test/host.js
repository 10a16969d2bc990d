// A static host for the site that `.ci/site` has built. It serves from a sub-path, and sends no special headers.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { target } from "./program.js";

export const site = process.env.POLYBURR_SITE ?? join(target, "site");

const PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** `use` can change the host's `folder`, and `close` it early. With `compresses`, `sent` has the size of each file. */
export async function onHost(use, { compresses = false } = {}) {
  const server = createServer(async ({ url }, response) => {
    const name = url.startsWith(PATH) && (url.slice(PATH.length) || "index.html");
    const file = name && (await readFile(join(host.folder, name)).catch(() => undefined));
    if (!file) return response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    if (!compresses) return response.end(file);
    // As GitHub Pages does.
    const packed = gzipSync(file);
    host.sent.push([name, packed.length]);
    response.writeHead(200, { "Content-Encoding": "gzip", "Cache-Control": "max-age=600" }).end(packed);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  const host = { url: new URL(PATH, `http://127.0.0.1:${server.address().port}`), folder: site, sent: [], close };
  try {
    await use(host);
  } finally {
    close();
  }
}
