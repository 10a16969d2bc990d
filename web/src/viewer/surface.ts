// The faces and edges of a set of cubes. The cube of a cell is centred on its coordinates.
import { BufferGeometry, Vector3 } from "three";
import type { Cell } from "./scene";

/** An open side of a cube. Seen from outside, `right` and `up` are just that. */
export interface Face {
  cell: Vector3;
  normal: Vector3;
  right: Vector3;
  up: Vector3;
}

const SIDES = [
  [new Vector3(1, 0, 0), new Vector3(0, 0, 1)],
  [new Vector3(-1, 0, 0), new Vector3(0, 0, 1)],
  [new Vector3(0, 1, 0), new Vector3(0, 0, 1)],
  [new Vector3(0, -1, 0), new Vector3(0, 0, 1)],
  [new Vector3(0, 0, 1), new Vector3(0, 1, 0)],
  [new Vector3(0, 0, -1), new Vector3(0, -1, 0)],
] as const;

/** Keeps the faces of neighbouring pieces out of one plane, where they would flicker through a ghost. */
const INSET = 0.004;

/** A point of a face, from -1 to 1 across and up, and so far above it. */
export function pointOn(face: Face, across: number, up: number, lift = 0): Vector3 {
  const middle = face.cell.clone().addScaledVector(face.normal, 0.5 - INSET + lift);
  return middle.addScaledVector(face.right, across / 2).addScaledVector(face.up, up / 2);
}

/** No side of a shape is this long, so cells near the origin get different keys. */
const key = ({ x, y, z }: Vector3) => (x * 32768 + y) * 32768 + z;

export class Surface {
  readonly faces: Face[];
  readonly #cells: Set<number>;

  constructor(cells: readonly Cell[]) {
    const points = cells.map((cell) => new Vector3(...cell));
    this.#cells = new Set(points.map(key));
    const sides = SIDES.map(([normal, up]) => ({ normal, up, right: up.clone().cross(normal) }));
    const open = (cell: Vector3) => sides.filter((side) => !this.#has(cell, side.normal));
    this.faces = points.flatMap((cell) => open(cell).map((side) => ({ cell, ...side })));
  }

  /** Line segments: those where the surface bends, or those between the cubes of a flat side. */
  edges(kind: "sharp" | "flat"): BufferGeometry {
    const ends = (face: Face, across: number, up: number) => {
      const way = face.right.clone().multiplyScalar(across).addScaledVector(face.up, up);
      const isFlat = this.#has(face.cell, way) && !this.#has(face.cell, way.add(face.normal));
      if (isFlat !== (kind === "flat")) return [];
      return [pointOn(face, across + up, up + across, INSET), pointOn(face, across - up, up - across, INSET)];
    };
    const around = (face: Face) => [-1, 1].flatMap((sign) => [...ends(face, sign, 0), ...ends(face, 0, sign)]);
    return new BufferGeometry().setFromPoints(this.faces.flatMap(around));
  }

  /** Line segments around every face. */
  grid(): BufferGeometry {
    const around = (face: Face) => OUTLINE.map(([across, up]) => pointOn(face, across, up, INSET));
    return new BufferGeometry().setFromPoints(this.faces.flatMap(around));
  }

  #has(cell: Vector3, step: Vector3): boolean {
    return this.#cells.has(key(cell) + key(step));
  }
}

/** The corners of the two triangles of a square, anticlockwise. */
export const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
] as const;

/** The ends of a square's four sides. */
const OUTLINE = [SQUARE[0], SQUARE[1], SQUARE[1], SQUARE[2], SQUARE[2], SQUARE[5], SQUARE[5], SQUARE[0]];

/** Triangles with the same corners on each face. */
export function cover(faces: Face[], corners: readonly (readonly [number, number])[], lift = 0): BufferGeometry {
  const points = faces.flatMap((face) => corners.map(([across, up]) => pointOn(face, across, up, lift)));
  const geometry = new BufferGeometry().setFromPoints(points);
  geometry.computeVertexNormals();
  return geometry;
}
