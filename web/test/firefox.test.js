// The main path in Firefox, on both backends. Playwright drives only its own build of it, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { onHost } from "./host.js";
import { ANTIQUE, findProgram, inFolder, notches, VAST } from "./program.js";

const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
const launch = (extraPrefsFirefox) => puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
const browser = await launch();
after(() => browser.close());

async function visit(browser, url) {
  const [page, faults] = [await browser.newPage(), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  const see = (text) => page.waitForSelector(`::-p-text(${text})`);
  const click = async (selector) => (await page.waitForSelector(selector)).click();
  const press = (text) => click(`button::-p-text(${text})`);
  await page.goto(url.href);
  return { page, faults, see, click, press };
}

async function mainPath({ url }) {
  const { page, faults, see, click, press } = await visit(browser, url);
  await press("Six notched sticks");
  await press("3 widths long");
  for (const [at, number] of ANTIQUE.entries()) {
    await see(`${at + 1} of 6`);
    for (const [x, y, z] of notches(number)) await click(`[aria-label="x ${x + 1}, y ${y + 1}, z ${z + 1}"]`);
    await press(at < 5 ? "Next stick" : "Solve");
  }
  await see("These are the pieces of");
  // Without a graphics card Firefox has no WebGL, and the steps are then a list.
  await page.waitForSelector(".playback, .results li");
  await page.reload();
  await see("Solved.");
  await press("Count");
  const row = await (await page.waitForSelector(".usual")).$$eval("td", (cells) =>
    cells.map((cell) => cell.textContent),
  );
  assert.deepEqual([row, faults], [["1", "1"], []]);
  await page.close();
}

test("program: enter the antique burr, solve, reload and count", () =>
  inFolder({}, async ({ open }) => mainPath(await open())));

test("site: enter the antique burr, solve, reload and count", () => onHost(mainPath));

test("site: a search on one core, whose worker never pauses, shows its progress", async () => {
  const oneCore = await launch({ "dom.maxHardwareConcurrency": 1 });
  await onHost(async ({ url }) => {
    const { page, see, press } = await visit(oneCore, url);
    await see("Open a file");
    await page.$eval(
      "textarea",
      (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input")),
      VAST,
    );
    await press("Read this text");
    await press("Solutions");
    await press("Count");
    await page.waitForFunction(() => /\d/.test(document.querySelector(".outcome")?.textContent));
    await press("Stop");
    await see("was stopped");
  }).finally(() => oneCore.close());
});
