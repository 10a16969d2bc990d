// The built program, and `polyburr open` running in a folder of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
export const program = process.env.POLYBURR ?? join(target, "debug", "polyburr");

const cells = Array.from({ length: 150 }, (_, at) => [at % 6, Math.floor(at / 6) % 5, Math.floor(at / 30)]).slice(5);
/** A puzzle whose count would outlast any test. Its target has no symmetry, so planning it is quick. */
export const VAST = `target = { cells = ${JSON.stringify(cells)} }\n[[piece]]\nshape = "xx.\\nxxx"\ncount = 29`;

/** Gives `use` a folder with these files, and a way to start workbenches in it. Tidies up after it. */
export async function inFolder(files, use) {
  const [folder, servers] = [mkdtempSync(join(tmpdir(), "polyburr-")), []];
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const open = async (...args) => {
    const env = { ...process.env, POLYBURR_STATE_DIR: join(folder, "state") };
    const child = spawn(program, ["open", "--no-browser", ...args], { cwd: folder, env });
    const closed = once(child, "close");
    const kill = async () => {
      child.kill("SIGKILL");
      await closed;
    };
    const server = { errors: "", kill };
    servers.push(server);
    child.stderr.on("data", (text) => {
      server.errors += text;
    });
    const died = closed.then(() => Promise.reject(new Error(server.errors)));
    const [address] = await Promise.race([once(createInterface(child.stdout), "line"), died]);
    return Object.assign(server, { url: new URL(address) });
  };
  try {
    await use({ open, path: (name) => join(folder, name) });
  } finally {
    await Promise.all(servers.map((server) => server.kill()));
    rmSync(folder, { recursive: true });
  }
}
