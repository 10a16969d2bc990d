// What the tests of the page share: the built program, a browser with no network, and a way to look.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { findProgram, program } from "./program.js";

export const DESKTOP = { viewport: { width: 1200, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true };

const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser");
// Software WebGL, since a test machine has no graphics card.
export const launch = (...args) =>
  chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic", ...args] });
const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "polyburr-"));
let pages = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs `polyburr solve`, with `input` on standard input, and returns the path of the page. */
export function solve(args, input) {
  const path = join(folder, `${++pages}.html`);
  execFileSync(program, ["solve", ...args, "--out", path], { input, stdio: "pipe" });
  return path;
}

/** Visits a file offline, and fails if it asks for anything. */
export function visit(path, device, use) {
  const url = pathToFileURL(path).href;
  return browse(url, { ...device, offline: true }, (asked) => asked === url, use);
}

/** Visits a workbench in a fresh profile, and fails if it asks for anything outside its folder. */
export function work({ url }, device, use) {
  return browse(url.href, device, (asked) => asked.replace(/^blob:/, "").startsWith(new URL(".", url).href), use);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Fails if the page opens a dialog or logs an error. A refused request is no fault of the page. */
async function browse(url, { launched = browser, ...device }, mayAskFor, use) {
  const context = await launched.newContext(device);
  const [page, faults] = [await context.newPage(), []];
  // Patience for a busy machine: no test is about speed.
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  const isFault = (message) => message.type() === "error" && !message.location().url.includes("/api/");
  page.on("console", (message) => isFault(message) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => !mayAskFor(request.url()) && faults.push(request.url()));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** The 3D view as it looks now. */
export async function photograph(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const { width, height, data } = PNG.sync.read(await page.locator("canvas[role=img]").screenshot());
  return { width, height, data, at: (x, y) => data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3) };
}

/** The number of strongly coloured pixels. */
export function coloured({ data }) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const pixel = data.subarray(at, at + 3);
    if (Math.max(...pixel) - Math.min(...pixel) > 70) count++;
  }
  return count;
}
