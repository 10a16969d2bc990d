// What the tests of the workbench share: the things that a person does there.
import { execFileSync } from "node:child_process";
import { DESKTOP, work } from "./browser.js";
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
