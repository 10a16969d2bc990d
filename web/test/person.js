// What the tests of the workbench share: the things that a person does there.
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, press, work } from "./browser.js";
import { onHost } from "./host.js";
import { inFolder } from "./program.js";

export const SCREW = '[[piece]]\nname = "screw"\nshape = """\nx.  x.\nxx  ..\n"""\n';
export const SCREWS = `target = "2x2x2"\n${SCREW}${SCREW.replace("screw", "other")}`;

export const see = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const choose = (page, name) => page.getByRole("navigation").getByRole("button", { name }).first().click();
export const square = (page, [x, y, z]) => page.getByRole("button", { name: `x ${x + 1}, y ${y + 1}, z ${z + 1}` });
export const filled = (page) =>
  page.locator(".layer [aria-pressed=true]").evaluateAll((all) => all.map((one) => one.ariaLabel));

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Runs `polyburr open` on `args`, in a folder with these files. `save` gives the text that Save wrote. */
export const inProgram = (files, args, use, device = DESKTOP) =>
  inFolder(files, async (folder) => {
    const server = await folder.open(...args);
    await work(server, device, (page) => {
      const save = async () => {
        await press(page, "Save");
        await see(page, `Saved ${args[0]}`);
        return readFileSync(folder.path(args[0]), "utf8");
      };
      return use(page, { ...folder, server, save });
    });
  });

/** The same on the site, where a person has to open the puzzle on the page. */
export const onSite = (files, args, use, device = DESKTOP) =>
  inFolder(files, (folder) =>
    onHost((host) =>
      work(host, device, async (page) => {
        await see(page, "Open a file");
        if (args.length > 0) await open(page, files, args.at(-1));
        const save = async () => readFileSync(await download(page, "Save"), "utf8");
        await use(page, { path: folder.path, host, save });
      }),
    ),
  );

async function open(page, files, name) {
  if (name in files) {
    await drop(page, { [name]: files[name] });
  } else if (name.includes(",")) {
    await page.getByLabel("Puzzle text").fill(name);
    await press(page, "Read this text");
  } else {
    await page.getByLabel("Search the catalogue").fill(name);
    await page.locator(".catalogue button").first().click();
  }
  await choose(page, /^Target/);
}

/** One test on each backend. `body` gets the way to open a workbench there. */
export function onBoth(title, body) {
  test(`program: ${title}`, () => body(inProgram));
  test(`site: ${title}`, () => body(onSite));
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return file.path();
}

/** Drops files, given as bytes by name. */
export function drop(page, files) {
  const listed = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  return page.evaluate((listed) => {
    const dataTransfer = new DataTransfer();
    const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    for (const [name, base64] of listed) dataTransfer.items.add(new File([bytesOf(base64)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, listed);
}

/** Holds back every call to the server until `use` is done, as a slow machine would. */
export async function withoutAnswers(page, use) {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  await page.route("**/api/call", (route) => promise.then(() => route.continue()));
  await use();
  resolve();
}
