// Work that must not be lost: drafts, saving, and what is dropped or pasted.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, press, work } from "./browser.js";
import { choose, download, drop, inProgram, onBoth, see, type } from "./person.js";
import { run } from "./program.js";

const PAIR = '# Two dominoes.\nname = "Pair"\ntarget = "2x2"\n\n[[piece]]\nshape = "xx" # the only kind\ncount = 2\n';

const drafts = (page) => page.getByRole("region", { name: "Drafts" }).getByRole("listitem");

async function enterBurr(page, title) {
  await press(page, "New six-piece burr");
  await choose(page, "Details and rules");
  await type(page, "Title", title);
  await page.getByRole("heading", { name: title }).waitFor();
  await press(page, "Drafts");
}

test("the start page lists unsaved work after a kill, until it is discarded", () =>
  inProgram({}, [], async (page, { open, server }) => {
    await enterBurr(page, "<b>First</b>");
    await enterBurr(page, "Second");
    await page.locator(".catalogue button").first().dblclick();
    await see(page, "Add a piece");
    await server.kill();
    await work(await open(), PHONE, async (page) => {
      await drafts(page).nth(1).waitFor();
      assert.deepEqual(await drafts(page).locator("strong").allTextContents(), ["Second", "<b>First</b>"]);
      assert.equal(await drafts(page).first().locator("canvas").count(), 7);
      assert.ok(await page.evaluate((width) => document.documentElement.scrollWidth <= width, PHONE.viewport.width));
      await press(page, "Discard <b>First</b>");
      await press(page, "Cancel");
      await press(page, "Discard Second");
      await press(page, "Discard it");
      await drafts(page).nth(1).waitFor({ state: "detached" });
      await drafts(page).getByRole("button").first().click();
      await page.getByRole("heading", { name: "<b>First</b>" }).waitFor();
    });
  }));

test("Save keeps comments, and a reload follows another program's change", () =>
  inProgram({ "pair.toml": PAIR }, ["pair.toml"], async (page, { path }) => {
    await choose(page, "Details and rules");
    await type(page, "Title", "Mine");
    await press(page, "Save");
    await see(page, "Saved pair.toml");
    assert.equal(readFileSync(path("pair.toml"), "utf8"), PAIR.replace("Pair", "Mine"));

    writeFileSync(path("pair.toml"), PAIR.replace("Pair", "Theirs"));
    await page.reload();
    await see(page, "Another program has changed pair.toml");
    await page.getByRole("heading", { name: "Theirs" }).waitFor();
  }));

test("Save asks before it drops stored solutions", () =>
  inProgram({}, [], async (_, { open, path }) => {
    run("solve", "soma", "--limit", "2", "--out", path("soma.xmpuzzle"));
    const before = readFileSync(path("soma.xmpuzzle"));
    await work(await open("soma.xmpuzzle"), DESKTOP, async (page) => {
      await press(page, "Add a piece");
      await press(page, "Save");
      await page.getByRole("dialog").getByRole("listitem").filter({ hasText: "solutions" }).first().waitFor();
      await press(page, "Cancel");
      await press(page, "Save");
      await see(page, "Save without these?");
      assert.ok(readFileSync(path("soma.xmpuzzle")).equals(before));
      await press(page, "Save anyway");
      await see(page, "Saved soma.xmpuzzle");
      assert.ok(!readFileSync(path("soma.xmpuzzle")).equals(before));
    });
  }));

onBoth(
  "a dropped file keeps its name and its bytes; a folder, two files and a paste get a true answer",
  (inWorkbench) =>
    inWorkbench({}, [], async (page, { path }) => {
      await see(page, "Open a file");
      await drop(page, { "one.toml": PAIR, "two.toml": PAIR });
      await see(page, "those are 2 files, so none was opened");
      mkdirSync(path("folder"));
      const [browser, data] = [
        await page.context().newCDPSession(page),
        { items: [], files: [path("folder")], dragOperationsMask: 1 },
      ];
      for (const type of ["dragEnter", "dragOver", "drop"])
        await browser.send("Input.dispatchDragEvent", { type, x: 600, y: 30, data });
      await see(page, "that is a folder");

      await drop(page, { "päär.toml": PAIR });
      await see(page, "4 cubes for 4 cells");
      assert.equal(readFileSync(await download(page, "Save"), "utf8"), PAIR);
      await see(page, "Downloaded päär.toml");

      await page.evaluate(() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "AAF  CDF  DDD\nAFF  CDE  CCE\nABF  BBB  CEE\n");
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      });
      await press(page, "Open it");
      await see(page, "27 cubes for 27 cells");
      await choose(page, "Details and rules");
      await press(page, "Mirror the whole puzzle");
      await see(page, "Left and right are exchanged");
      await press(page, "Solve");
      await see(page, "This is the assembly as typed");
    }),
);

test("a stale tab changes nothing, and each tab keeps its solutions", () =>
  inProgram({}, ["soma"], (first, { server }) =>
    work(server, DESKTOP, async (second) => {
      const total = (page, cubes) => see(page, `${cubes} cubes for 27 cells`);
      for (const page of [first, second]) await choose(page, /^Piece L/);
      await press(first, "Add a piece");
      await total(first, 28);
      await press(second, "Delete");
      await see(second, "so nothing was done");
      await total(second, 28);

      await press(second, "Add a piece");
      await total(second, 29);
      await press(first, "Undo");
      await see(first, "so nothing was done");
      await total(first, 29);

      // The press brings the window to the front, which refreshes it before the click is over.
      await press(first, "Undo");
      await total(first, 28);
      await choose(second, /^Piece L/);
      await second.getByRole("button", { name: "Delete" }).hover();
      await second.mouse.down();
      await second.evaluate(() => dispatchEvent(new Event("focus")));
      await total(second, 28);
      await second.mouse.up();
      await see(second, "so nothing was done");

      await press(first, "Undo");
      await choose(first, "Solutions");
      await press(first, "Find all");
      await see(first, "240 solutions");
      await second.reload();
      await press(second, "Solve");
      await see(second, "Solved.");
      const scene = first.waitForResponse((response) => response.request().postDataJSON()?.solution === 2);
      await first.locator(".scroller button").nth(2).click();
      assert.equal((await scene).status(), 200);
    }),
  ));
