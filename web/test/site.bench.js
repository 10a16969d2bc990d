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
            const waitFor = async (isCounted) => {
              while (Boolean(document.querySelector(".counts")) !== isCounted)
                await new Promise((done) => setTimeout(done, 5));
            };
            button.click();
            await waitFor(false);
            await waitFor(true);
          });
        const [site, native] = [[], []];
        for (let round = 0; round < 5; round++) {
          site.push(await seconds(count));
          native.push(await seconds(() => run("count", name)));
        }
        const [here, there] = [site, native].map((times) => times.sort((a, b) => a - b)[2]);
        console.log(
          `${name}: site ${here.toFixed(2)} s, command ${there.toFixed(2)} s, ${(here / there).toFixed(1)} times`,
        );
      },
      DESKTOP,
    ),
  );
}
