// Shapes for the pictures on buttons.
import type { Cell } from "../../viewer/scene";
import { range } from "../range";

export function cuboid([width, depth, height]: Cell, [left, front, bottom]: Cell = [0, 0, 0]): Cell[] {
  return range(width).flatMap((x) =>
    range(depth).flatMap((y) => range(height).map((z): Cell => [left + x, front + y, bottom + z])),
  );
}

export const BURR = [...cuboid([6, 4, 2], [0, 1, 2]), ...cuboid([2, 6, 4], [2, 0, 1]), ...cuboid([4, 2, 6], [1, 2, 0])];
