// What the site weighs, and how fast it counts beside the command. See docs/site.md.
import { test } from "node:test";
import { DESKTOP, PHONE, press, work } from "./browser.js";
import { onHost } from "./host.js";
import { choose, onSite, see } from "./person.js";
import { run } from "./program.js";

test("bytes", () =>
  onHost(
    (host) =>
      work(host, PHONE, async (page) => {
        await page.getByRole("button", { name: /^Soma cube/ }).click();
        await press(page, "Solve");
        await press(page, "Next");
        await see(page, "Step 1 of");
        await page.waitForFunction(() => navigator.serviceWorker.controller);
        const total = host.sent.reduce((sum, [, bytes]) => sum + bytes, 0);
        console.log(`Up to Soma's first step: ${total} bytes, with gzip (${host.sent.join("; ")})`);
      }),
    { compresses: true },
  ));

const ROUNDS = 11;

async function seconds(task) {
  const start = performance.now();
  await task();
  return (performance.now() - start) / 1000;
}

for (const name of ["tetris-cube", "bedlam", "pentominoes-6x10"]) {
  test(name, () =>
    onSite(
      {},
      [name],
      async (page) => {
        await choose(page, "Solutions");
        await page.getByLabel("Check that it comes apart").click();
        const count = () =>
          page.getByRole("button", { name: "Count" }).evaluate(async (button) => {
            const waitFor = (isCounted) =>
              new Promise((done) => {
                const isThere = () => Boolean(document.querySelector(".counts")) === isCounted;
                const observer = new MutationObserver(() => isThere() && done(observer.disconnect()));
                observer.observe(document.body, { subtree: true, childList: true });
              });
            button.click();
            await waitFor(false);
            await waitFor(true);
          });
        // WebAssembly's vectors have 128 bits, so the ratio depends on how wide the processor's own are.
        const tasks = [count, () => run("count", name), () => run("count", name, "--vectors", "256")];
        const times = tasks.map(() => []);
        for (let round = 0; round < ROUNDS; round++)
          for (const [at, task] of tasks.entries()) times[at].push(await seconds(task));
        const [site, ...native] = times.map((each) => each.sort((a, b) => a - b)[ROUNDS >> 1]);
        const [best, narrow] = native.map((time) => `${time.toFixed(2)} s, ${(site / time).toFixed(1)} times`);
        console.log(`${name}: site ${site.toFixed(2)} s; command ${best}; with at most 256 bits ${narrow}`);
      },
      DESKTOP,
    ),
  );
}
