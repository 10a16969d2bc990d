// Where the user has slid the pieces to, and how.
import type { Cell } from "../../viewer/scene";
import type { MapView, SlideView, Whereabouts } from "../api";

/** Pieces that are still together, each with how far it has slid. */
export type Part = Whereabouts["part"];

export interface Journey {
  /** The part in hand, and how it lay when it was taken up. Empty once all pieces are apart. */
  part: Part;
  origin: Part;
  waiting: Part[];
  moves: number;
  /** The last slide. More of the same is the same move. */
  last?: string;
  before?: Journey;
}

const sum = (one: Cell, other: Cell, times = 1): Cell => [
  one[0] + times * other[0],
  one[1] + times * other[1],
  one[2] + times * other[2],
];

export function begin(pieces: number): Journey {
  const part: Part = pieces > 1 ? Array.from({ length: pieces }, (_, piece) => [piece, [0, 0, 0]]) : [];
  return { part, origin: part, waiting: [], moves: 0 };
}

/** Goes so many cubes, or right out if nothing is in the way. */
export function slid(before: Journey, { pieces, direction, distance }: SlideView, cubes = 1): Journey {
  const last = String([pieces, "go", direction]);
  const moves = before.moves + Number(last !== before.last);
  const goes = ([piece]: Part[number]) => pieces.includes(piece);
  if (distance === null) {
    const sides = [before.part.filter((one) => !goes(one)), before.part.filter(goes)];
    const [part = [], ...waiting] = [...sides.filter((side) => side.length > 1), ...before.waiting];
    return { part, origin: part, waiting, moves, before };
  }
  const part = before.part.map((one): Part[number] => (goes(one) ? [one[0], sum(one[1], direction, cubes)] : one));
  return { ...before, part, moves, last, before };
}

/** Puts the part in hand down, and takes up the next. */
export function turned(before: Journey): Journey {
  const [part = [], ...waiting] = [...before.waiting, before.part];
  return { part, origin: part, waiting, moves: before.moves, before };
}

/** Goes to a position of the map of the part in hand. The moves to get there are not counted. */
export function jumped(before: Journey, map: MapView, position: number): Journey {
  const shifts = map.offsets[position] ?? [];
  const part = before.origin.map(([piece, offset], at): Part[number] => [piece, sum(offset, shifts[at] ?? [0, 0, 0])]);
  return { ...before, part, last: undefined, before };
}

/** The number that the position has on that map, or -1. */
export function placeOn(map: MapView, { part, origin }: Journey): number {
  const shifts = part.map(([, offset], at) => sum(offset, origin[at]?.[1] ?? offset, -1));
  const key = String(shifts.map((shift) => sum(shift, shifts[0] ?? shift, -1)));
  return map.offsets.findIndex((offsets) => String(offsets) === key);
}
