// The editor's tools for a designer, and what the page remembers.
import assert from "node:assert/strict";
import { press } from "./browser.js";
import { choose, filled, onBoth, SCREWS, see, square, type } from "./person.js";

async function drag(page, ...cells) {
  for (const [at, cell] of cells.entries()) {
    await square(page, cell).hover();
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

const withFile = (title, text, use) =>
  onBoth(title, (inWorkbench) => inWorkbench({ "mine.toml": text }, ["mine.toml"], use));
const withPuzzle = (title, name, use) => onBoth(title, (inWorkbench) => inWorkbench({}, name ? [name] : [], use));
const boxOf = (sides) => `target = "${sides}"\n[[piece]]\nshape = "x"`;

withPuzzle("a hollow 7×7×7 cage takes five actions, and a window in two of its sides three more", "", async (page) => {
  await press(page, "New design");
  for (const side of ["width", "depth", "height"]) await type(page, `Box ${side}`, "7");
  await press(page, "Hollow out");
  await see(page, "for 218 cells");
  await press(page, "Rectangle");
  await press(page, "Right through");
  await drag(page, [1, 1, 0], [5, 5, 0]);
  await see(page, "for 168 cells");

  await press(page, "Box");
  await press(page, "Cancel");
  await see(page, "for 168 cells");
  await press(page, "Box");
  await press(page, "Replace it");
  await see(page, "for 343 cells");
  await press(page, "Inside optional");
  await see(page, "for 218 to 343 cells");
});

withFile("a stroke is one edit, and Undo shows where it was", boxOf("5x5x2"), async (page) => {
  await choose(page, /^Target/);
  await drag(page, [0, 0, 1], [3, 0, 1], [3, 1, 1], [0, 0, 1]);
  await see(page, "for 44 cells");
  assert.equal(await page.locator(".below[aria-pressed=false]").count(), 6);
  await choose(page, "Details and rules");
  await press(page, "Undo");
  await see(page, "for 50 cells");
  await page.locator(".changed").nth(5).waitFor();
  assert.equal(await page.locator(".changed").count(), 6);

  await choose(page, /^Piece A/);
  await page.getByRole("heading", { name: "Piece A" }).waitFor();
  await square(page, [0, 0, 0]).click();
  await press(page, "Undo");
  await page.locator(".changed").waitFor();
  await choose(page, /^Target/);
  await page.getByRole("heading", { name: "Target" }).waitFor();
  assert.equal(await page.locator(".changed").count(), 0);
});

withFile("symmetry, copying a layer, scaling, and a piece from the target", boxOf("3x3x2"), async (page) => {
  await choose(page, /^Target/);
  await press(page, "Left and right alike");
  await press(page, "Front and back alike");
  await square(page, [0, 0, 1]).click();
  await see(page, "for 14 cells");
  await press(page, "To all");
  await see(page, "for 10 cells");
  await press(page, "Scale × 2");
  await see(page, "for 80 cells");
  await press(page, "Add as a piece");
  await see(page, "81 cubes for");
  await press(page, "Earlier");
  await page
    .getByRole("navigation")
    .getByRole("button")
    .nth(2)
    .filter({ hasText: /^Piece B/ })
    .waitFor();
  await choose(page, /^Piece A/);
  await press(page, "Make it the target");
  await press(page, "Replace it");
  await see(page, "for 1 cell");
});

withFile("a copied problem changes its own copy of a piece, unless asked", SCREWS, async (page) => {
  await choose(page, "Details and rules");
  await press(page, "Copy this problem");
  await page.getByLabel("Name of problem 2").waitFor();
  await choose(page, /^screw/);
  await press(page, "Fill");
  await see(page, "a shape of its own");
  await choose(page, /^other/);
  await page.getByLabel("Change it there too").click();
  await square(page, [1, 1, 0]).click();
  await see(page, "13 cubes for");
  await page.getByLabel("Problem", { exact: true }).selectOption({ index: 0 });
  await see(page, "9 cubes for");
});

withPuzzle("the step, the order and Hints only outlast a look at a piece, and a reload", "soma", async (page) => {
  await choose(page, "Solutions");
  await page.getByLabel("Hints only").click();
  await press(page, "Find all");
  await see(page, "240 solutions");
  await press(page, "Sort by No.");
  await see(page, "Nothing is shown yet");
  for (const step of [1, 2]) {
    await page.keyboard.press("ArrowRight");
    await see(page, `Step ${step} of`);
  }
  const caption = await page.getByRole("status").textContent();
  await choose(page, /^Piece L/);
  await choose(page, "Solutions");
  await page.locator(".scroller button").first().filter({ hasText: "240" }).waitFor();
  assert.equal(await page.getByRole("status").textContent(), caption);
  await page.reload();
  await see(page, "Next hint");
  assert.equal(await page.getByRole("status").textContent(), caption);
});

withPuzzle("Back and Forward go through screens and puzzles", "", async (page) => {
  await press(page, "New six-piece burr");
  await choose(page, /^Stick B/);
  await square(page, [2, 0, 1]).click();
  await see(page, "143 cubes");
  const before = await filled(page);
  await press(page, "Drafts");
  await page.locator(".catalogue button").first().click();
  await see(page, "27 cubes for");
  await page.goBack();
  await see(page, "Known puzzles");
  await page.reload();
  await see(page, "Known puzzles");
  await page.goBack();
  await page.getByRole("heading", { name: "Stick B" }).waitFor();
  assert.deepEqual(await filled(page), before);
  await page.goForward();
  await see(page, "Known puzzles");
  await page.goForward();
  await see(page, "27 cubes for");
});

withPuzzle("the catalogue finds puzzles as people write them", "", async (page) => {
  const wanted = { "bills baffling": "Baffling", "six piece": "Antique", "pentomino 6x10": "Pentomino", burr: "Dozen" };
  for (const [words, title] of Object.entries(wanted)) {
    await page.getByLabel("Search the catalogue").fill(words);
    await page.locator(".catalogue").getByText(title).first().waitFor();
  }
});
