// All that the page can ask of the library. Its `workbench` module has the same types.
import type { Cell, Scene } from "../viewer/scene";

export type Axis = "x" | "y" | "z";
export type Rgb = readonly [red: number, green: number, blue: number];
export type Cube = readonly [x: number, y: number, z: number, colour: number, optional: 0 | 1];
export type Group = readonly [id: number, cap: number | null];

/** A shape, and the box to show it in. */
export interface Drawing {
  low: Cell;
  size: Cell;
  cubes: Cube[];
}

export interface Target extends Drawing {
  kind: "box" | "burr" | "drawn";
  burrLength: number | null;
}

export interface Piece extends Drawing {
  name: string;
  shownName: string;
  label: string;
  colour: string;
  min: number;
  max: number;
  groups: Group[];
  placed: boolean;
  stick: number | null;
  twin: number | null;
  isShared: boolean;
  fault: string | null;
  misplaced: string | null;
}

export interface View {
  revision: number;
  canUndo: boolean;
  canRedo: boolean;
  isOpened: boolean;
  isSaved: boolean;
  remarks: string[];
  name: string;
  designer: string;
  notes: string;
  problems: string[];
  problem: number;
  target: Target | null;
  pieces: Piece[];
  spareShapes: [index: number, name: string][];
  colours: string[];
  allowed: [piece: number, target: number][];
  maxHoles: number | null;
  tally: { text: string; fits: boolean };
}

export interface Summary {
  name: string;
  title: string;
  designer: string;
  target: Cell[];
  pieces: [colour: string, cells: Cell[]][];
}

export type Carving =
  | { kind: "add" | "remove" | "toggle" | "optional"; cell: Cell }
  | { kind: "paint"; cell: Cell; colour: number }
  | { kind: "turn"; axis: Axis }
  | { kind: "shift"; axis: Axis; forwards: boolean }
  | { kind: "resize"; size: Cell }
  | { kind: "mirror" | "fill" | "clear" };

/** A `piece` of null is the target. */
export type Edit =
  | { kind: "describe"; name?: string; designer?: string; notes?: string }
  | { kind: "target"; text: string }
  | { kind: "carve"; piece: number | null; carving: Carving }
  | { kind: "rename"; piece: number | null; name: string }
  | { kind: "recolour"; piece: number; rgb: Rgb }
  | { kind: "useShape"; shape: number }
  | { kind: "duplicate" | "removePiece"; piece: number }
  | { kind: "stick"; piece: number; number: number }
  | { kind: "copies"; piece: number; min: number; max: number }
  | { kind: "groups"; piece: number; groups: Group[] }
  | { kind: "place"; piece: number; placed: boolean }
  | { kind: "setColour"; colour: number; rgb: Rgb }
  | { kind: "allow"; pair: [number, number]; allowed: boolean }
  | { kind: "maxHoles"; holes: number | null }
  | { kind: "renameProblem"; name: string }
  | { kind: "addPiece" | "addColour" | "copyProblem" | "removeProblem" };

/** The calls whose answer is the view. */
export type Call =
  | { call: "view" | "undo" | "redo" | "stop" }
  | { call: "open"; name: string }
  | { call: "new"; target: string }
  | { call: "repair"; search: number; repair: number }
  | { call: "problem"; problem: number }
  | { call: "edit"; revision: number; edit: Edit };

export interface State {
  answer: View | null;
  /** The name of the file that Save writes, and why no draft is kept, if none is. */
  storage: { file: string | null; risk: string | null };
}

export interface Goal {
  goal: "one" | "all" | "count" | "explain";
  disassemble: boolean;
}

export type SearchEvent =
  | { event: "started"; search: number }
  | { event: "progress"; text: string; share: number | null }
  | { event: "solution"; level: string | null; moves: number | null }
  | { event: "repair"; text: string; pieces: number[]; cells: Cell[]; added: Cell[]; removed: Cell[] }
  | { event: "ended"; text: string; table: string; unsolvable: boolean };

/** One solution of one search. */
export interface Choice {
  search: number;
  solution: number;
  takeApart: boolean;
}

export type Format =
  { format: "toml" | "xmpuzzle" } | ({ format: "svg" | "html" } & Choice) | { format: "stl" | "3mf"; unit: number };

/** A refusal, in the words of the command line. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly hint: string | null = null,
    readonly place: { line: number; text: string } | null = null,
  ) {
    super(message);
  }
}

/** Every method rejects with a `Fault`. */
export interface Backend {
  call(call: Call): Promise<State>;
  read(file: Blob): Promise<State>;
  catalogue(): Promise<Summary[]>;
  /** Resolves once the search has begun. */
  search(goal: Goal): Promise<AsyncIterable<SearchEvent[]>>;
  scene(choice: Choice): Promise<Scene>;
  download(format: Format): Promise<{ file: Blob; notes: string[] }>;
  /** Gives notes on what the file leaves out. */
  save(): Promise<string[]>;
}
