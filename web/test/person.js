// What the tests of the workbench share: the things that a person does there.
import { execFileSync } from "node:child_process";
import { DESKTOP, press, work } from "./browser.js";
import { inFolder, program } from "./program.js";

export const SCREW = '[[piece]]\nname = "screw"\nshape = """\nx.  x.\nxx  ..\n"""\n';
export const SCREWS = `target = "2x2x2"\n${SCREW}${SCREW.replace("screw", "other")}`;

export const see = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const choose = (page, name) => page.getByRole("navigation").getByRole("button", { name }).first().click();
export const square = (page, [x, y, z]) => page.getByRole("button", { name: `x ${x + 1}, y ${y + 1}, z ${z + 1}` });
export const filled = (page) =>
  page.locator(".layer [aria-pressed=true]").evaluateAll((all) => all.map((one) => one.ariaLabel));
export const run = (...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Opens a workbench on `args`, in a folder with these files. */
export const inWorkbench = (files, args, use, device = DESKTOP) =>
  inFolder(files, async (folder) => {
    const server = await folder.open(...args);
    await work(server, device, (page) => use(page, { ...folder, server }));
  });

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return file.path();
}

/** Drops files, given as bytes by name. */
export function drop(page, files) {
  const listed = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  return page.evaluate((listed) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of listed) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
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
