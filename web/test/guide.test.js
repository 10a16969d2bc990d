// A newcomer on a phone.
import assert from "node:assert/strict";
import { PHONE } from "./browser.js";
import { choose, onBoth, see, square } from "./person.js";
import { ANTIQUE, notches } from "./program.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Gives its middle. Fails if a person would have to scroll to it, or something covers it. */
async function assertInSight(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const { viewport } = PHONE;
  assert.ok(
    x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height,
    `${locator} is out of sight`,
  );
  const middle = [x + width / 2, y + height / 2];
  const isOnTop = (element, middle) => element.contains(element.getRootNode().elementFromPoint(...middle));
  assert.ok(await locator.evaluate(isOnTop, middle), `${locator} is covered`);
  return middle;
}

/** Unlike a locator's own tap, this never scrolls. */
async function tap(locator) {
  const { touchscreen } = locator.page();
  const isOnce = await locator.getAttribute("data-once");
  await touchscreen.tap(...(await assertInSight(locator)));
  // Any sooner, the next tap could be the second of a double one, which such a button swallows.
  if (isOnce !== null) await locator.page().waitForTimeout(600);
}

async function enter(page, title, cells) {
  await page.getByRole("heading", { name: title }).waitFor();
  for (const cell of cells) {
    const wasFilled = await square(page, cell).getAttribute("aria-pressed");
    await tap(square(page, cell));
    await square(page, cell)
      .and(page.locator(`:not([aria-pressed=${wasFilled}])`))
      .waitFor();
  }
  await assertInSight(page.locator("figure canvas"));
  assert.equal(await page.getByRole("alert").count(), 0);
}

const onPhone = (title, args, use) => onBoth(title, (inWorkbench) => inWorkbench({}, args, use, PHONE));

onPhone("the antique burr, from the start page to step 1 without scrolling", [], async (page) => {
  await tap(button(page, "Six notched sticks"));
  await tap(button(page, "3 widths long"));
  for (const [at, number] of ANTIQUE.entries()) {
    await enter(page, `Stick ${"ABCDEF"[at]}`, notches(number));
    await tap(button(page, at < 5 ? "Next stick" : "Solve"));
  }
  await see(page, "These are the pieces of");
  await see(page, "The finished puzzle.");
  await tap(button(page, "Next"));
  await see(page, "Step 1 of");
  for (const part of [page.locator("canvas[role=img]"), page.getByRole("status"), button(page, "Next")])
    await assertInSight(part);
});

onPhone("the guide draws a piece as it lies, and keeps the ends of a stick whole", [], async (page) => {
  await tap(button(page, "Six notched sticks"));
  await tap(button(page, "4 widths long"));
  const middle = (cell) => assertInSight(square(page, cell));
  const [first, right, behind, above] = await Promise.all(
    [
      [2, 0, 0],
      [3, 0, 0],
      [2, 1, 0],
      [2, 0, 1],
    ].map(middle),
  );
  assert.ok(right[0] > first[0] && behind[1] < first[1] && above[1] < behind[1]);
  await tap(square(page, [1, 0, 1]));
  await see(page, "The ends stay whole");
  assert.equal(await page.locator(".stack [aria-pressed=false]").count(), 0);
});

onPhone("blocks are entered until the box is full, and a screw keeps its hand", [], async (page) => {
  await tap(button(page, "Blocks for a cube or box"));
  for (const side of ["Long", "Wide", "High"]) await page.getByLabel(side).fill("2");
  await tap(button(page, "Begin"));
  await enter(page, "Piece A", [
    [0, 0, 0],
    [1, 0, 0],
    [1, 1, 0],
    [1, 1, 1],
  ]);
  await see(page, "4 cubes to go");
  await tap(button(page, "Next piece"));
  // A piece that was not begun is no piece.
  await tap(button(page, "I have no more"));
  await see(page, "the pieces have 4 cubes");
  await page.goBack();
  await tap(button(page, "Next piece"));
  await enter(page, "Piece B", [
    [0, 0, 0],
    [0, 1, 0],
    [1, 1, 0],
    [1, 1, 1],
  ]);
  await tap(button(page, "Solve"));
  // The second is the mirror image of the first, and only two of one hand make the cube.
  await see(page, "No solution");
  await page.goBack();
  await enter(page, "Piece B", [
    [0, 1, 0],
    [1, 0, 0],
  ]);
  await tap(button(page, "Solve"));
  await see(page, "Solved.");
});

onPhone("in the editor and the list, what is tapped and what it changes show together", ["soma"], async (page) => {
  await choose(page, /^Piece L/);
  const picture = page.locator("canvas[role=img]");
  await tap(square(page, [0, 0, 0]));
  await see(page, /2[68] cubes for/);
  await button(page, "Spin").tap();
  for (const part of [picture, page.locator(".total"), button(page, "Add a piece"), button(page, "Solve")])
    await assertInSight(part);
  await tap(button(page, "Undo"));
  await tap(button(page, "Undo"));
  await see(page, "27 cubes for");

  await choose(page, "Solutions");
  await tap(button(page, "Find all"));
  await see(page, "240 solutions");
  await see(page, "The finished puzzle.");
  await tap(page.locator(".scroller button").nth(1));
  for (const part of [picture, button(page, "Next")]) await assertInSight(part);

  await tap(button(page, "Count"));
  await assertInSight(page.getByRole("row", { name: /^Really different up to mirror 240 240$/ }));
});
