// The built program, and `polyburr open` running in a folder of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
export const program = process.env.POLYBURR ?? join(target, "debug", "polyburr");
export const run = (...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });

/** The first of these programs that is installed. */
export const findProgram = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** The cubes that a stick's number cuts away, by the published scheme. */
export function notches(number) {
  const cell = (bit) => (bit < 8 ? [1 + (bit % 4), bit >> 2, 1] : [2 + (bit % 2), (bit - 8) >> 1, 0]);
  return [...Array(12).keys()].filter((bit) => ((number - 1) >> bit) & 1).map(cell);
}
export const ANTIQUE = [1, 120, 3328, 3322, 3328, 3305];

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
