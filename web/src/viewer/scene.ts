// What the library hands to the viewer. x runs right, y away from the viewer, z up.

export type Cell = readonly [x: number, y: number, z: number];

export interface Piece {
  name: string;
  label: string;
  /** As in CSS, like `ink`, the colour of text on it. */
  colour: string;
  ink: string;
  /** In the finished puzzle. */
  cells: Cell[];
  /** The cubes that have a rule colour. */
  marks: { cell: Cell; colour: string }[];
}

/** A piece that is in hand during a step. Offsets count from its place in the finished puzzle. */
export interface InHand {
  index: number;
  moves: boolean;
  from: Cell;
  to: Cell;
}

export interface Step {
  caption: string;
  pieces: InHand[];
}

/** One solution. */
export interface Scene {
  summary: string;
  pieces: Piece[];
  steps: Step[];
}
