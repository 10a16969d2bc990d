// How soon the workbench answers a click. `POLYBURR=path/to/release/polyburr npm run bench`
import { test } from "node:test";
import { DESKTOP, press, work } from "./browser.js";
import { inFolder } from "./program.js";

const FILES = {
  "large.toml": 'target = "14x14x14"\n[[piece]]\nbox = "14x14x14"',
  "many.toml": 'target = "4x12"\n[[piece]]\nshape = "xx"\ncount = 24',
};

/** The milliseconds from a click until the page has changed as `selector` says, and until the next frame is drawn. */
function timeClick(button, selector, text = "") {
  return button.evaluate(
    async (button, [selector, text]) => {
      const start = performance.now();
      button.click();
      const isThere = () => document.querySelector(selector)?.textContent.includes(text);
      await new Promise((done) => {
        const observer = new MutationObserver(() => isThere() && done(observer.disconnect()));
        observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      });
      const changed = performance.now() - start;
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return [changed, performance.now() - start];
    },
    [selector, text],
  );
}

async function report(name, page, rounds, measure) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    // A person looks before the next click.
    await page.waitForTimeout(round === 0 ? 1500 : 300);
    times.push(await measure(round));
  }
  const median = (at) =>
    times
      .map((time) => time[at])
      .sort((a, b) => a - b)
      [rounds >> 1].toFixed(0);
  console.log(
    `${name}: first ${times[0].map((time) => time.toFixed(0)).join(" / ")} ms, median ${median(0)} / ${median(1)} ms (changed / drawn)`,
  );
}

const on = (input, use) => inFolder(FILES, async ({ open }) => work(await open(input), DESKTOP, use));
const button = (page, name) => page.getByRole("button", { name, exact: true });

for (const name of ["soma", "antique-burr", "bedlam"]) {
  test(name, () =>
    on(name, (page) =>
      report(`${name}, Solve`, page, 5, async () => {
        const time = await timeClick(button(page, "Solve"), ".playback");
        await page.getByRole("button", { name: /^Target/ }).click();
        return time;
      }),
    ),
  );
}

test("14x14x14", () =>
  on("large.toml", async (page) => {
    await page.getByRole("button", { name: /^Piece A/ }).click();
    const cut = (at) => timeClick(button(page, `x ${at + 1}, y 1, z 1`), ".total", `2,${743 - at} cubes`);
    await report("14x14x14, one edit", page, 11, cut);
  }));

test("a long list", () =>
  on("many.toml", async (page) => {
    await press(page, "Solutions");
    await press(page, "Find all");
    const count = await page.getByText(/solutions, up to mirror/).textContent({ timeout: 120_000 });
    const sort = (round) => {
      const column = round % 2 ? "Moves" : "Level";
      return timeClick(button(page, `Sort by ${column}`), ".columns > [aria-pressed=true]", column);
    };
    await report(`${count.trim()} Sort`, page, 5, sort);
  }));
