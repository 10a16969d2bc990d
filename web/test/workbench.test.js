// The workbench as a person uses it, in a browser and against the built program.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { coloured, DESKTOP, PHONE, photograph, press, work } from "./browser.js";
import { choose, download, drop, filled, inProgram, onBoth, SCREWS, see, square, type } from "./person.js";
import { ANTIQUE, notches, run, VAST } from "./program.js";

onBoth("click in the six antique sticks, solve, and step through", (inWorkbench) =>
  inWorkbench({}, [], async (page) => {
    await press(page, "New six-piece burr");
    for (const [at, number] of ANTIQUE.entries()) {
      await choose(page, new RegExp(`^Stick ${"ABCDEF"[at]}`));
      for (const cell of notches(number)) await square(page, cell).click();
      await page.waitForFunction(
        (number) => [...document.querySelectorAll("input")].some(({ value }) => value === `${number}`),
        number,
      );
    }
    await see(page, "104 cubes for 72 to 104 cells");
    await see(page, "same as Stick C");
    await press(page, "Solve");
    await see(page, "It opens in 1 move (level 1");
    await see(page, "The finished puzzle.");
    assert.ok(coloured(await photograph(page)) > 5000);
    const steps = Number(await page.getByLabel("Step", { exact: true }).getAttribute("max"));
    assert.ok(steps >= 5);
    for (let step = 1; step <= steps; step++) {
      await press(page, "Next");
      await see(page, `Step ${step} of ${steps}`);
    }
  }),
);

onBoth("drop an .xmpuzzle, edit, undo, save and reopen", (inWorkbench) =>
  inWorkbench({}, [], async (page, { path }) => {
    run("convert", "soma", path("soma.xmpuzzle"));
    await see(page, "Open a file");
    await drop(page, { "soma.xmpuzzle": readFileSync(path("soma.xmpuzzle")) });
    await see(page, "27 cubes for 27 cells");
    await type(page, "Name", "<img src=x> & co");
    await press(page, "Delete");
    await see(page, "too few");
    await page.keyboard.press("Control+z");
    await see(page, "27 cubes for 27 cells");
    await press(page, "Download");
    const saved = await download(page, "BurrTools (.xmpuzzle)");
    assert.equal(JSON.parse(run("count", saved, "--json")).assemblies.up_to_mirror, 240);

    await press(page, "Close");
    await press(page, "polyburr: start page");
    await press(page, "New six-piece burr");
    await see(page, "Stick A");
    await drop(page, { saved: readFileSync(saved) });
    await page.getByRole("heading", { name: "<img src=x> & co" }).waitFor();
  }),
);

onBoth("Save writes the opened file, and a chiral piece keeps its hand", (inWorkbench) =>
  inWorkbench({ "screws.toml": SCREWS }, ["screws.toml"], async (page, { save }) => {
    await choose(page, /^screw/);
    assert.deepEqual(await filled(page), ["x 1, y 2, z 1", "x 1, y 1, z 1", "x 2, y 1, z 1", "x 1, y 2, z 2"]);
    const [front, back, right] = await Promise.all(
      [
        [0, 0, 0],
        [0, 1, 0],
        [1, 0, 0],
      ].map((cell) => square(page, cell).boundingBox()),
    );
    assert.ok(back.y < front.y && right.x > front.x);

    await press(page, "Clear");
    await see(page, "4 too few");
    for (const cell of [
      [0, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
      [1, 1, 1],
    ])
      await square(page, cell).click();
    await see(page, "8 cubes for 8 cells");
    assert.equal(await page.getByText("same as").count(), 0);
    await page.keyboard.press("m");
    await see(page, "same as screw");
    await type(page, "Name", "same");
    assert.ok((await save()).includes('name = "same"\nshape = """\nx.  x.\nxx  ..\n"""'));
  }),
);

onBoth("in 3D a click edits the side that it is on, and a drag edits nothing", (inWorkbench) =>
  inWorkbench({ "cube.toml": 'target = "3x3x3"\n[[piece]]\nshape = "x"' }, ["cube.toml"], async (page) => {
    await choose(page, /^Piece A/);
    const box = await page.getByRole("img", { name: "The shape in 3D" }).boundingBox();
    const at = (right, down) => [
      box.x + box.width / 2 + (right * box.height) / 3,
      box.y + box.height / 2 + (down * box.height) / 3,
    ];
    const sides = [
      [at(0, -0.45), ["x 1, y 1, z 1", "x 1, y 1, z 2"]],
      [at(0.5, 0.2), ["x 1, y 1, z 1", "x 2, y 1, z 1"]],
      [at(-0.3, 0.2), ["x 1, y 2, z 1", "x 1, y 1, z 1"]],
    ];
    for (const [spot, squares] of sides) {
      await page.mouse.click(...spot);
      await see(page, "2 cubes for");
      assert.deepEqual(await filled(page), squares);
      await press(page, "Undo");
      await see(page, "1 cube for");
    }
    await page.mouse.move(...at(0, 0));
    await page.mouse.down();
    await page.mouse.move(...at(0.5, 0));
    await page.mouse.move(...at(0, 0));
    await page.mouse.up();
    await press(page, "Redo");
    await see(page, "2 cubes for");
    await press(page, "Undo");
    await page.getByRole("button", { name: "Undo", disabled: true }).waitFor();
  }),
);

onBoth("stop a long count", (inWorkbench) =>
  inWorkbench({ "vast.toml": VAST }, ["vast.toml"], async (page) => {
    await choose(page, "Solutions");
    await press(page, "Count");
    await see(page, /to search the rest/);
    await press(page, "Stop");
    await see(page, "The count was stopped before its end");
  }),
);

test("neither a reload nor a killed server loses an edit", () =>
  inProgram({}, [], async (page, { open, server }) => {
    await press(page, "New design");
    await press(page, "Add a piece");
    await page.getByRole("heading", { name: "Piece B" }).waitFor();
    await square(page, [2, 1, 1]).click();
    await see(page, "falls into 2 parts");
    const before = await filled(page);
    await page.reload();
    await see(page, "falls into 2 parts");
    assert.deepEqual(await filled(page), before);

    await server.kill();
    await square(page, [1, 0, 0]).click();
    await see(page, "polyburr is no longer running");
    await work(await open(), DESKTOP, async (page) => {
      await page.getByRole("button", { name: /^Untitled puzzle/ }).click();
      await see(page, "Your unsaved work from last time is back");
      await choose(page, /^Piece B/);
      assert.deepEqual(await filled(page), before);
    });
  }));

onBoth("errors stand beside their cause", (inWorkbench) =>
  inWorkbench({}, [], async (page) => {
    await page.getByLabel("Puzzle text").fill('target = "2x2"\n[[piece]]\nshap = "xx"');
    await press(page, "Read this text");
    await page
      .locator(".card")
      .getByRole("alert")
      .filter({ hasText: /Line 3, column 1.*did you mean/s })
      .waitFor();
    await press(page, "New six-piece burr");
    await type(page, "Stick number", "5000");
    await page.locator(".field", { hasText: "Stick number" }).getByText("no burr stick has the number 5000").waitFor();
    await press(page, "Solve");
    await see(page, "too many for the target's 104");
  }),
);

onBoth("colour rules, optional cells, ranges, groups and problems reach the file", (inWorkbench) =>
  inWorkbench(
    { "tray.toml": 'target = "3x2"\n[[piece]]\nshape = "xx"' },
    ["tray.toml"],
    async (page, { path, save }) => {
      await choose(page, "Details and rules");
      await press(page, "Add a colour");
      await page.getByLabel("1 on 1").click();
      await press(page, "Copy this problem");
      await page.getByLabel("Name of problem 2").waitFor();
      await choose(page, /^Target/);
      await press(page, "Optional");
      await square(page, [2, 0, 0]).click();
      await press(page, "Paint colour 1");
      await square(page, [0, 1, 0]).click();
      await choose(page, /^Piece A/);
      await type(page, "Copies at most", "3");
      await see(page, "2 to 6 cubes for 5 to 6 cells");
      await page.getByText("Pieces that need not come apart").click();
      await press(page, "Join a group");
      const text = await save();
      writeFileSync(path("tray.toml"), text);
      for (const part of ["allow = [[1, 1]]", "xxx\nxx+", "1..\n...", "count = [1, 3]", "groups = [1]"])
        assert.ok(text.includes(part), part);
      assert.equal(JSON.parse(run("count", path("tray.toml"), "--problem", "2", "--json")).assemblies.fixed, 3);
    },
  ),
);

onBoth("all solutions are listed and sorted, and every format downloads", (inWorkbench) =>
  inWorkbench({}, [], async (page) => {
    await page.getByLabel("Search the catalogue").fill("soma cube");
    await page.locator(".catalogue button").first().click();
    await choose(page, "Solutions");
    await press(page, "Find all");
    await see(page, "240 solutions, up to mirror.");
    const rows = page.locator(".scroller button");
    assert.ok((await rows.count()) < 100);
    await press(page, "Sort by No.");
    await rows.first().filter({ hasText: "240" }).click();
    await press(page, "Download");
    const starts = {
      "Sheet (.svg)": "<svg",
      "Page with 3D view (.html)": "<!doctype",
      "3MF": "PK",
      "Puzzle file (.toml)": "name",
    };
    for (const [name, start] of Object.entries(starts))
      assert.ok(readFileSync(await download(page, name), "latin1").startsWith(start), name);
    const stl = readFileSync(await download(page, "STL"));
    assert.equal(stl.length, 84 + 50 * stl.readUInt32LE(80));
  }),
);

onBoth("on a phone nothing overflows, and hints come one at a time", (inWorkbench) =>
  inWorkbench(
    {},
    ["antique-burr"],
    async (page) => {
      for (const place of [/^key/, "Details and rules", /^Target/, "Solutions"]) {
        await page.getByRole("navigation").getByRole("button", { name: place }).tap();
        assert.ok(await page.evaluate((width) => document.documentElement.scrollWidth <= width, PHONE.viewport.width));
      }
      await page.getByLabel("Hints only").tap();
      await press(page, "Find one");
      await see(page, "Nothing is shown yet");
      assert.equal(coloured(await photograph(page)), 0);
      assert.ok(await page.getByRole("button", { name: "Play" }).isHidden());
      await press(page, "Next hint");
      await see(page, "Step 1 of");
      assert.ok(coloured(await photograph(page)) > 0);
    },
    PHONE,
  ),
);
