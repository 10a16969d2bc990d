// Where a step of Undo or Redo has changed the puzzle, so that the page can show it.
import type { PieceView, ShapeView, View } from "./api";
import type { Screen } from "./trail";

export interface Difference {
  screen: Screen;
  /** As `String(cell)`. */
  cells: Set<string>;
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** What the user gave, and not what follows from the other pieces. */
const own = ({ cubes, size, title, colour, min, max, groups, placed }: PieceView) => [
  [cubes, size, title, colour],
  [min, max, groups, placed],
];

function changedCells(one: ShapeView | null | undefined, other: ShapeView | null | undefined): Set<string> {
  const [before, after] = [new Set(one?.cubes.map(String)), new Set(other?.cubes.map(String))];
  const changed = [...before, ...after].filter((cube) => before.has(cube) !== after.has(cube));
  return new Set(changed.map((cube) => String(cube.split(",").slice(0, 3))));
}

export function difference(old: View, view: View): Difference {
  const nowhere = new Set<string>();
  if (old.work !== view.work) return { screen: 0, cells: nowhere };
  if (old.problems.length !== view.problems.length) return { screen: "rules", cells: nowhere };
  if (!isSame(old.target, view.target)) return { screen: "target", cells: changedCells(old.target, view.target) };
  const at = view.pieces.findIndex((piece, at) => !isSame(own(piece), old.pieces[at] && own(old.pieces[at])));
  if (old.pieces.length !== view.pieces.length) return { screen: at < 0 ? view.pieces.length : at, cells: nowhere };
  return at < 0
    ? { screen: "rules", cells: nowhere }
    : { screen: at, cells: changedCells(old.pieces[at], view.pieces[at]) };
}
