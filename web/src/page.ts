// The script of the one-file page: a player above the sheets, and a choice of solution for both.
import { element } from "./dom";
import { Player } from "./viewer/player";
import type { Scene } from "./viewer/scene";

function openPlayer(host: HTMLElement): Player | undefined {
  host.replaceChildren();
  try {
    return new Player(host);
  } catch {
    host.append(element("p", {}, "This browser cannot show the 3D view. The pictures below have every step."));
    return undefined;
  }
}

function start(host: HTMLElement, scenes: Scene[]): void {
  const player = openPlayer(host);
  const sheets = document.querySelectorAll<HTMLElement>(".sheet");
  const show = (chosen: number) => {
    sheets.forEach((sheet, at) => {
      sheet.hidden = at !== chosen;
    });
    const scene = scenes[chosen];
    if (scene) player?.show(scene);
  };
  if (scenes.length > 1) {
    const options = scenes.map((scene, at) => element("option", {}, `${at + 1} of ${scenes.length}: ${scene.summary}`));
    // After Back, a browser would otherwise put the choice as it was, and tell nobody.
    const choice = element("select", { "aria-label": "Solution", autocomplete: "off" }, ...options);
    choice.addEventListener("change", () => show(choice.selectedIndex));
    host.before(element("label", { class: "choice" }, "Solution ", choice));
  }
  show(0);
}

const host = document.getElementById("player");
const data = document.getElementById("scenes")?.textContent;
if (host && data) start(host, JSON.parse(data));
