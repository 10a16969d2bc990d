// What the screen says is what the puzzle holds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press } from "./browser.js";
import { choose, inProgram, onBoth, see, type, withoutAnswers } from "./person.js";

const BLOCK = 'target = "3x3x3"\n[[piece]]\nname = "block"\nbox = "3x3x3"';
const withBlock = (inWorkbench, use) =>
  inWorkbench({ "block.toml": BLOCK }, ["block.toml"], async (page) => {
    await choose(page, /^block/);
    await use(page);
  });
const field = (page, label) => page.getByLabel(label, { exact: true });
const values = (page, ...labels) => Promise.all(labels.map((label) => field(page, label).inputValue()));

onBoth("Undo inside a field takes back the typing, and then the edit", (inWorkbench) =>
  withBlock(inWorkbench, async (page) => {
    for (const [label, text, was, total] of [
      ["Grid width", "1", "3", "9 cubes for"],
      ["Copies", "2", "1", "54 cubes for"],
    ]) {
      await type(page, label, text);
      await see(page, total);
      await page.keyboard.type("7");
      await page.keyboard.press("Control+z");
      assert.deepEqual(await values(page, label), [text]);
      await page.keyboard.press("Control+z");
      await see(page, "27 cubes for");
      assert.deepEqual(await values(page, label), [was]);
    }
  }),
);

onBoth("Undo inside a stick's number brings the stick back", (inWorkbench) =>
  inWorkbench({}, ["--burr", "1,120,3328,3322,3328,3305"], async (page) => {
    await choose(page, /^Stick B/);
    await type(page, "Stick number", "256");
    await see(page, "102 cubes for");
    await page.keyboard.press("Control+z");
    await see(page, "104 cubes for");
    assert.deepEqual(await values(page, "Stick number"), ["120"]);
  }),
);

onBoth("a range is what its two fields say", (inWorkbench) =>
  withBlock(inWorkbench, async (page) => {
    await type(page, "Copies at most", "1");
    await type(page, "Copies", "0");
    await see(page, "0 to 27 cubes");
    assert.deepEqual(await values(page, "Copies", "Copies at most"), ["0", "1"]);
  }),
);

test("sizes that are typed before any answer all count", () =>
  withBlock(inProgram, async (page) => {
    await choose(page, /^Target/);
    await withoutAnswers(page, async () => {
      for (const [side, length] of Object.entries({ width: "4", depth: "5", height: "6" }))
        await type(page, `Box ${side}`, length);
    });
    await see(page, "for 120 cells");
    assert.deepEqual(await values(page, "Box width", "Box depth", "Box height"), ["4", "5", "6"]);
  }));

onBoth("text that was not sent yet outlives a reload", (inWorkbench) =>
  withBlock(inWorkbench, async (page) => {
    await field(page, "Copies").fill("12");
    await page.reload();
    assert.deepEqual(await values(page, "Copies"), ["12"]);
    await page.keyboard.press("Enter");
    await see(page, "324 cubes for");

    await press(page, "Drafts");
    await field(page, "Puzzle text").fill("1, 120");
    await page.reload();
    assert.deepEqual(await values(page, "Puzzle text"), ["1, 120"]);
  }),
);

test("a double click deletes one piece, and applies one repair", () =>
  inProgram({}, ["soma"], async (page) => {
    await choose(page, /^Piece V/);
    await page.getByRole("button", { name: "Delete" }).dblclick();
    await press(page, "Solve");
    await press(page, "Find the slip");
    await see(page, "24 cubes for 27 cells");
    const repairs = [];
    page.on("request", (request) => request.postDataJSON()?.call === "repair" && repairs.push(request));
    await withoutAnswers(page, () => page.getByRole("button", { name: "Apply" }).first().dblclick());
    await see(page, "Solved.");
    assert.deepEqual([repairs.length, await page.getByRole("alert").count()], [1, 0]);
  }));
