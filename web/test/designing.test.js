// Sliding by hand, and the Design page.
import assert from "node:assert/strict";
import { PHONE, photograph, press } from "./browser.js";
import { choose, onBoth, see, type } from "./person.js";

const legal = (page) => page.getByRole("group", { name: "Legal moves" }).getByRole("button");

async function slideByHand(page) {
  await press(page, "Solve");
  await page.getByLabel("Slide by hand").check();
}

/** A point of the 3D view that shows a colour: the middle of all such. */
async function pointOf(page, isIt) {
  const [{ width, height, at }, box] = [await photograph(page), await page.locator("canvas[role=img]").boundingBox()];
  const points = [];
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (isIt(...at(x, y))) points.push([x, y]);
  return [0, 1].map(
    (axis) => [box.x, box.y][axis] + points.reduce((sum, point) => sum + point[axis], 0) / points.length,
  );
}

onBoth("the best moves take a burr apart, and the map leads back", (open) =>
  open(
    {},
    ["piston"],
    async (page) => {
      await slideByHand(page);
      await see(page, "The next separation is 9 moves away");
      await legal(page).first().click();
      await see(page, "1 move.");
      await page.locator(".map svg").click({ position: await dot(page, 0) });
      await see(page, "The next separation is 9 moves away");
      await press(page, "Start again");
      const best = page.getByRole("button", { name: "Make the best move" });
      for (let moves = 1; !(await page.getByText("All the pieces are apart").isVisible()); moves++) {
        await best.click();
        await see(page, new RegExp(`^${moves} moves?\\.`));
        if (moves < 8) await see(page, `is ${9 - moves} moves away`);
      }
      await press(page, "Take back");
      await see(page, "Something comes out with the next move");
    },
    PHONE,
  ),
);

const dot = (page, position) =>
  page
    .locator(".map circle")
    .nth(position)
    .evaluate(({ cx, cy }) => ({ x: cx.baseVal.value, y: cy.baseVal.value }));

// A red cube in a channel that is open at the front only, where it can go one cube to the right and then out.
const CHANNEL = `target = """
xxxx  xxxx
xxxx  xx+x
xxxx  xx+x
"""
[[piece]]
name = "channel"
display = "#2244ff"
placed = true
shape = """
xxxx  xxxx
xxxx  x..x
xxxx  xx.x
"""
[[piece]]
name = "red"
display = "#ff0000"
shape = "x"
`;

onBoth("a piece is dragged the way that it looks, and only where it can go", (open) =>
  open({ "channel.toml": CHANNEL }, ["channel.toml"], async (page) => {
    await slideByHand(page);
    await see(page, "R up and out");
    assert.deepEqual((await legal(page).allTextContents()).sort(), ["R right", "R up and out"]);
    const drag = async (dx, dy) => {
      const [x, y] = await pointOf(page, (red, green, blue) => red > 150 && green < 80 && blue < 80);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + dx, y + dy);
      await page.mouse.up();
    };
    await drag(-80, -20);
    await see(page, "0 moves.");
    await drag(80, 20);
    await see(page, "R towards you and out");
    await see(page, "1 move.");
    await press(page, "R towards you and out");
    await see(page, "All the pieces are apart");
  }),
);

onBoth("a design comes while the search runs, outlasts a reload, and opens", (open) =>
  open({}, ["soma"], async (page) => {
    await choose(page, "Design");
    await type(page, "Shape to cut", "3x3x3");
    await type(page, "Holes", "2");
    await press(page, "Invent");
    await see(page, "more holes than hidden cells");
    await type(page, "Shape to cut", "4x4x4");
    await type(page, "Holes", "");
    await press(page, "Invent");
    await see(page, /^Level ([3-9]|\d\d) in 4 pieces/);
    await press(page, "Stop");
    await see(page, "The search was stopped");
    const level = (await page.getByRole("heading", { name: /^Level/ }).textContent()).split(" ")[1];
    await page.reload();
    await see(page, `The last design that was found here: Level ${level} in`);
    await press(page, "Open this design");
    await see(page, `It opens in ${level} moves`);
    await press(page, "Drafts");
    await see(page, "Discard");
  }),
);

onBoth("an improvement is shown and applied", (open) =>
  open({}, ["soma"], async (page) => {
    await choose(page, "Design");
    await press(page, "Unlock it");
    await see(page, "There is nothing to unlock");
    await press(page, "Make it unique");
    await page.getByRole("button", { name: "Show" }).first().click();
    await see(page, "The finished puzzle");
    await page.getByRole("button", { name: "Apply" }).first().click();
    await see(page, "Solved.");
    await press(page, "Find all");
    await see(page, "1 solution, up to mirror");
  }),
);
