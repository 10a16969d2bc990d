// The screens, and the way back to each of those that the browser's history holds.
import type { Call, View } from "./api";
import { recall, remember } from "./memory";

/** These need no puzzle. */
const OUTSIDE = ["start", "new burr", "new box"] as const;

/** A number is a piece in the editor. */
export type Screen = (typeof OUTSIDE)[number] | "target" | "rules" | "solve" | "design" | number | `guide ${number}`;

export const isOutside = (screen: Screen) => OUTSIDE.some((outside) => outside === screen);

/** The piece that a screen of the guide is about. */
export const guidedPiece = (screen: Screen) =>
  typeof screen === "string" && screen.startsWith("guide ") ? Number(screen.slice(6)) : undefined;

/** The screen, or the nearest one that this view has. */
export function within(view: View | null, screen: Screen): Screen {
  if (isOutside(screen)) return screen;
  if (!view) return "start";
  const [guided, last] = [guidedPiece(screen), view.pieces.length - 1];
  if (guided !== undefined) return last < 0 ? "target" : `guide ${Math.min(guided, last)}`;
  if (typeof screen !== "number") return screen;
  return last < 0 || screen < 0 ? "target" : Math.min(screen, last);
}

/** An entry of the history. `puzzle` is a key of the trail. */
export interface Place {
  screen: Screen;
  puzzle?: string;
}

interface WayBack {
  draft: string | null;
  /** What opened it. */
  origin?: Call;
}

/** The library numbers its documents afresh whenever it starts, so the history names them by keys that last. */
export class Trail {
  readonly #keys = new Map<number, string>();

  /** Gives the view's key, and keeps the way back to it up to date. */
  note(view: View, { key = this.#keys.get(view.work), origin }: { key?: string; origin?: Call } = {}): string {
    key ??= String(Math.random());
    for (const [work, other] of this.#keys) if (other === key) this.#keys.delete(work);
    this.#keys.set(view.work, key);
    const old = recall<WayBack>(key);
    if (origin || old?.draft !== view.draft) remember(key, { draft: view.draft, origin: origin ?? old?.origin });
    return key;
  }

  /** Calls to try in turn: the document may still be open, or have a draft, or be as it was opened. */
  waysTo(key: string): Call[] {
    const { draft, origin } = recall<WayBack>(key) ?? {};
    const open = [...this.#keys].filter(([, other]) => other === key).map(([work]): Call => ({ call: "turnTo", work }));
    return [...open, ...(draft ? [{ call: "resume", draft } as const] : []), ...(origin ? [origin] : [])];
  }

  /** The library has no document, and may have started again. */
  forgetNumbers(): void {
    this.#keys.clear();
  }
}
