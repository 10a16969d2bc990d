// What only the site does. Like all its tests, these are served from a sub-path.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { DESKTOP, launch, PHONE, press, work } from "./browser.js";
import { site } from "./host.js";
import { choose, download, drop, onSite, see, type } from "./person.js";
import { VAST } from "./program.js";

const [version] = readFileSync(join(site, "index.html"), "utf8").match(/[0-9a-f]{12}/);
const isKeptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const draft = (page, name) => page.getByRole("region", { name: "Drafts" }).getByRole("button", { name }).first();

async function retitle(page, title) {
  await choose(page, "Details and rules");
  await type(page, "Title", title);
  await page.getByRole("heading", { name: title }).waitFor();
}

test("it can be installed, and then reloads, solves and downloads with no network", () =>
  onSite({}, ["antique-burr"], async (page, { host }) => {
    await retitle(page, "Mine");
    await isKeptOffline(page);
    await page.evaluate(async (viewer) => {
      while (!(await caches.match(viewer))) await new Promise((done) => setTimeout(done, 200));
    }, `${version}/page.js`);
    const browser = await page.context().newCDPSession(page);
    assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);
    host.close();
    await page.context().setOffline(true);
    await page.reload();
    await page.getByRole("heading", { name: "Mine" }).waitFor();
    await press(page, "Solve");
    await press(page, "Next");
    await see(page, "Step 1 of");
    await press(page, "Download");
    assert.match(readFileSync(await download(page, "Page with 3D view (.html)"), "utf8"), /WebGL/);
  }));

test("a shared link opens the puzzle and the chosen solution in a fresh profile", () =>
  onSite({}, ["soma"], async (page) => {
    const sheet = async (page) => {
      await press(page, "Download");
      const text = readFileSync(await download(page, "Sheet (.svg)"), "utf8");
      await press(page, "Close");
      return text;
    };
    await retitle(page, "<b>Ünï</b>");
    await choose(page, "Solutions");
    await press(page, "Find all");
    await see(page, "240 solutions");
    const first = await sheet(page);
    await page.locator(".scroller button").nth(7).click();
    const chosen = await sheet(page);
    assert.notEqual(chosen, first);
    await press(page, "Share");
    const url = new URL(await page.getByLabel("Link").inputValue());
    await work({ url }, DESKTOP, async (page) => {
      await page.getByRole("heading", { name: "<b>Ünï</b>" }).waitFor();
      await see(page, "The finished puzzle.");
      assert.equal(await sheet(page), chosen);
    });
  }));

test("a link of version 1 opens; a damaged, oversized or later one says so", () =>
  onSite(
    {},
    [],
    async (page, { host }) => {
      const document = 'name = "Pair"\ntarget = "2x2"\n[[piece]]\nshape = "xx"\ncount = 2';
      const pack = (more) =>
        deflateSync(JSON.stringify({ version: 1, document, problem: 0, ...more })).toString("base64url");
      const cases = [
        [pack().slice(0, -9), "that link is damaged"],
        [pack({ document: "#".repeat(10_000_000) }), "too large to open"],
        [pack().replace(/^(.{20})./, "$1_"), "that link is damaged"],
        ["A".repeat(40_000), "too large to open"],
        [pack({ version: 2 }), "from a later polyburr"],
        [pack({ assembly: [[0, [[9, 9, 9]]]] }), "assembly"],
        [pack(), "4 cubes for 4 cells"],
      ];
      for (const [fragment, text] of cases) {
        await page.goto("about:blank");
        await page.goto(`${host.url}#puzzle=${fragment}`);
        await see(page, text);
      }
    },
    PHONE,
  ));

test("drafts outlive the tab and an update of the site", () =>
  onSite({}, ["soma"], async (page, { host, path }) => {
    await retitle(page, "Mine");
    await isKeptOffline(page);
    host.folder = path("later");
    cpSync(site, host.folder, { recursive: true });
    const service = join(host.folder, "service.js");
    cpSync(join(site, version), join(host.folder, "later"), { recursive: true });
    writeFileSync(service, readFileSync(service, "utf8").replaceAll(version, "later"));

    const context = page.context();
    const second = await context.newPage();
    await second.goto(host.url.href);
    await press(second, "Discard Mine");
    await press(second, "Discard it");
    await see(second, "open in another");
    await page.close();
    await second.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await press(second, "Update");
    await second.locator("script[src='later/site.js']").waitFor({ state: "attached" });
    await draft(second, /^Mine/).click();
    await second.getByRole("heading", { name: "Mine" }).waitFor();
  }));

test("a search has a worker for each core, the page answers meanwhile, and Stop ends them all", () =>
  onSite({ "vast.toml": VAST }, ["vast.toml"], async (page) => {
    const browser = await page.context().browser().newBrowserCDPSession();
    const hasSearchers = async (wanted) => {
      const isSearcher = ({ url }) => url.endsWith("search.js");
      for (const end = Date.now() + 120_000; Date.now() < end; await page.waitForTimeout(100))
        if ((await browser.send("Target.getTargets")).targetInfos.filter(isSearcher).length === wanted) return;
      assert.fail(`there never were ${wanted} searchers`);
    };
    const cores = Math.min(await page.evaluate(() => navigator.hardwareConcurrency), 16);
    await choose(page, "Solutions");
    await press(page, "Count");
    await hasSearchers(cores > 1 ? cores + 1 : 1);
    await press(page, "Download");
    assert.equal(readFileSync(await download(page, "Puzzle file (.toml)"), "utf8"), VAST);
    await press(page, "Close");
    await press(page, "Stop");
    await see(page, "was stopped");
    await hasSearchers(0);
  }));

test("no worker starts another, which can hang Firefox, and one that cannot be loaded is a message", () =>
  onSite(
    {},
    ["bedlam"],
    async (page) => {
      await page.route(/(editor|search)\.js$/, async (route) =>
        route.fulfill({
          contentType: "text/javascript",
          body: `delete self.Worker;${await (await route.fetch()).text()}`,
        }),
      );
      await page.reload();
      await choose(page, "Solutions");
      await page.getByLabel("Check that it comes apart").click();
      await press(page, "Count");
      await see(page, "19,186");

      await page.route(/search\.js$/, (route) => route.abort());
      await press(page, "Count");
      await see(page, "could not be loaded");
    },
    { ...DESKTOP, serviceWorkers: "block" },
  ));

test("running out of memory is a message, and loses nothing", async () => {
  // Pages of 64 KiB.
  const launched = await launch("--js-flags=--wasm-max-mem-pages=512");
  const roomy = 'target = { box = "40x40x40", optional = true }\n[[piece]]\nshape = "xx. .x.\\n.xx ..."';
  const use = async (page) => {
    await drop(page, { "roomy.toml": roomy });
    await retitle(page, "Roomy");
    await choose(page, "Solutions");
    await press(page, "Count");
    await see(page, "ran out of memory");
    await retitle(page, "Still here");

    await drop(page, { "huge.toml": "#".repeat(40 << 20) });
    await see(page, "polyburr ran out of memory");
    await page.getByRole("heading", { name: "Still here" }).waitFor();
    await see(page, "5 cubes for");
  };
  await onSite({}, [], use, { ...DESKTOP, launched }).finally(() => launched.close());
});
