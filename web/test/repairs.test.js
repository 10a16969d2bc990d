// Repairs and pieces in place, in the workbench.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { press } from "./browser.js";
import { choose, filled, onBoth, SCREW, SCREWS, see } from "./person.js";
import { run } from "./program.js";

const piece = (name, cells, more = "") => `[[piece]]\nname = "${name}"\ncells = ${JSON.stringify(cells)}\n${more}\n`;
const domino = (name, x, more) =>
  piece(
    name,
    [
      [x, 0, 0],
      [x + 1, 0, 0],
    ],
    more,
  );

async function findSlip(page) {
  await press(page, "Solve");
  await press(page, "Find the slip");
  await see(page, "Each of these changes gives it a solution");
}

async function apply(page, text) {
  await page.getByRole("listitem").filter({ hasText: text }).getByRole("button", { name: "Apply" }).first().click();
  await see(page, "Solved.");
}

/** Applies a repair to a file, checks that the saved file can be solved, and gives `use` its text. */
const repair = (inWorkbench, toml, text, use) =>
  inWorkbench({ "slip.toml": toml }, ["slip.toml"], async (page, { path, save }) => {
    await findSlip(page);
    await apply(page, text);
    const saved = await save();
    writeFileSync(path("saved.toml"), saved);
    assert.equal(JSON.parse(run("solve", path("saved.toml"), "--json")).status, "solved");
    await use(page, saved);
  });

onBoth("a slip is shown on its piece, and a button repairs it", (inWorkbench) =>
  inWorkbench(
    { "slip.toml": `target = "2x2x2"\n${SCREW}[[piece]]\nname = "short"\nshape = "x.\\nxx"` },
    ["slip.toml"],
    async (page) => {
      await press(page, "Solve");
      await press(page, "Find the slip");
      await see(page, "Each of these changes gives it a solution");
      await choose(page, /^short.*may be wrong/);
      await page
        .getByRole("listitem")
        .filter({ hasText: 'Add a cube (+) to "short"' })
        .getByRole("button")
        .first()
        .click();
      await see(page, "Solved.");
      await see(page, "same as screw");
      await press(page, "Undo");
      await see(page, "1 too few");
    },
  ),
);

onBoth("more repairs, and those of one piece, are there for the asking", (inWorkbench) =>
  inWorkbench({}, ["soma"], async (page) => {
    await choose(page, /^Piece P/);
    await page.locator(".layer [aria-pressed=true]").last().click();
    await findSlip(page);
    await see(page, "These are the first 20, and there may be more");
    const marks = page.getByRole("navigation").getByText(/may be wrong|not ruled out/);
    assert.equal(await marks.count(), 7, "no piece is cleared by a list that was cut short");
    await press(page, "Find more");
    await page.getByRole("listitem").nth(20).waitFor();

    await page.getByLabel("Piece to suspect").selectOption("Piece P");
    await see(page, "Each of these changes to piece P");
    assert.equal(await page.getByRole("listitem").filter({ hasNotText: "piece P" }).count(), 0);
    await apply(page, "piece P");
  }),
);

onBoth("a lost piece is added, with its hand", (inWorkbench) =>
  repair(inWorkbench, `target = "2x2x2"\n${SCREW}`, "Add this piece of 4 cubes", (page) => see(page, "same as screw")),
);

onBoth("a lost stick is added by its number", (inWorkbench) =>
  repair(
    inWorkbench,
    `target = "burr6"\n${[1, 120, 3328, 3322, 3328].map((number) => `[[piece]]\nburr = ${number}\n`).join("")}`,
    "Add the stick 256",
    (_, saved) => assert.match(saved, /burr = 256/),
  ),
);

onBoth("a piece too many is left out", (inWorkbench) =>
  repair(inWorkbench, SCREWS + domino("spare", 0), 'Leave out "spare"', (_, saved) =>
    assert.doesNotMatch(saved, /spare/),
  ),
);

onBoth("a copy too many is left out", (inWorkbench) =>
  repair(inWorkbench, `target = "2x2x2"\n${SCREW}count = 3`, "Leave out one copy", (_, saved) =>
    assert.match(saved, /count = 2/),
  ),
);

onBoth("a burr gets its length", (inWorkbench) =>
  repair(
    inWorkbench,
    `target = "burr10"\n${[216, 412, 751, 896, 960, 1024].map((number) => `[[piece]]\nburr = ${number}\n`).join("")}`,
    "at length 8",
    (page) => see(page, "burr, length 8"),
  ),
);

onBoth("one copy of several is changed", (inWorkbench) =>
  repair(
    inWorkbench,
    `target = "7x1x1"\n${domino("bar", 0, "count = 3")}`,
    "Add a cube (+) to one copy",
    async (page) => {
      await see(page, "2 cubes, 2 copies");
      await see(page, "7 cubes for 7 cells");
    },
  ),
);

onBoth("a piece in place is mended where it lies", (inWorkbench) =>
  repair(
    inWorkbench,
    `target = { shape = ".xxxxx" }\n${domino("loose", 0)}${domino("fixed", 4, "placed = true")}`,
    'Add a cube (+) to "fixed"',
    async (page) => {
      await choose(page, /^fixed.*3 cubes, in place/);
      assert.deepEqual(await filled(page), ["x 4, y 1, z 1", "x 5, y 1, z 1", "x 6, y 1, z 1"]);
    },
  ),
);

onBoth("place pieces, finish from there, and take one out of a dead start", (inWorkbench) =>
  inWorkbench({ "row.toml": `target = "6x1x1"\n${domino("bar", 0, "count = 3")}` }, ["row.toml"], async (page) => {
    await choose(page, /^bar/);
    await page.getByLabel("Already in place in the target").click();
    await see(page, "2 cubes, in place");
    await see(page, "2 cubes, 2 copies");
    await press(page, "Move right");
    await page.getByRole("button", { name: "x 3, y 1, z 1", pressed: true }).waitFor();
    await findSlip(page);
    await apply(page, 'Take out "bar" again');
    assert.equal(await page.getByRole("navigation").getByText("in place").count(), 0);

    await press(page, "Undo");
    await choose(page, /^bar.*in place/);
    await press(page, "Move right");
    await page.getByRole("button", { name: "x 4, y 1, z 1", pressed: true }).waitFor();
    await press(page, "Solve");
    await see(page, "Solved.");
    assert.equal(await page.getByLabel("Step", { exact: true }).getAttribute("max"), "2");
  }),
);

onBoth("a screw in place is turned and moved, and told where it cannot lie", (inWorkbench) =>
  inWorkbench({ "screws.toml": SCREWS }, ["screws.toml"], async (page) => {
    const place = async (name) => {
      await choose(page, new RegExp(`^${name}`));
      await page.getByLabel("Already in place in the target").click();
      await choose(page, new RegExp(`^${name}.*in place`));
    };
    await place("screw");
    await press(page, "Move right");
    await see(page, "is placed outside the target");
    assert.deepEqual(await filled(page), ["x 2, y 2, z 1", "x 2, y 1, z 1", "x 2, y 2, z 2"]);
    await press(page, "Move left");
    await place("other");
    await see(page, 'is placed where "screw" is');
    await press(page, "Tip right");
    await press(page, "Tip right");
    await page.getByText("cannot lie there").waitFor({ state: "detached" });
    await press(page, "Solve");
    await see(page, "Solved.");
  }),
);
