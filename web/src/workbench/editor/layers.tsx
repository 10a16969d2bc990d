// A shape as layers of squares, each seen from above with the front at the foot. No layer is drawn under a lower one.
import { useState } from "preact/hooks";
import type { Cell } from "../../viewer/scene";
import type { ShapeView } from "../api";
import { range } from "../range";
import type { Body } from "./carver";
import { useStroke } from "./stroke";

export type Cube = ShapeView["cubes"][number];

/** A shape with more cells shows one layer at a time. */
const MOST_AT_ONCE = 300;
const MOST_IN_A_LAYER = 4000;
/** A wider layer may not fit a phone, where a sideways swipe must then scroll it. */
const MOST_ACROSS = 16;
const ARROWS: Record<string, Cell> = {
  ArrowRight: [1, 0, 0],
  ArrowLeft: [-1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
};

export const showsOneLayer = ({ size: [width, depth, height] }: ShapeView) =>
  height > 1 && width * depth * height > MOST_AT_ONCE;

interface LayersProps {
  drawing: ShapeView;
  /** Counted from 0. Without it, all. */
  only: number | undefined;
  /** Tints the empty squares. The last body on a cell shows. */
  backdrop: Body[];
  colourOf: (cube: Cube) => string;
  /** As `String(cell)`. */
  changed: Set<string>;
  drawsRectangles: boolean;
  /** For a click or a stroke. */
  onDraw: (first: Cell, others: Cell[]) => void;
}

export function Layers({ drawing, only, ...rest }: LayersProps) {
  const [width, depth, height] = drawing.size;
  if (width * depth > MOST_IN_A_LAYER) return <p>These layers are too large to show. Click in the 3D view.</p>;
  return (
    <div class="layers">
      {(only === undefined ? range(height) : [only]).map((z) => (
        <Layer key={only === undefined ? z : 0} drawing={drawing} z={z} {...rest} />
      ))}
    </div>
  );
}

function Layer(props: Omit<LayersProps, "only"> & { z: number }) {
  const { drawing, z, backdrop, colourOf, changed, drawsRectangles, onDraw } = props;
  const { low, size, cubes } = drawing;
  const [width, depth, height] = size;
  // One square of a layer is in the tab order, and the arrows lead to the others.
  const [focus, setFocus] = useState(0);
  const index = (x: number, y: number) => (depth - 1 - y) * width + x;
  const cellAt = (at: number): Cell => [low[0] + (at % width), low[1] + depth - 1 - Math.floor(at / width), low[2] + z];
  const draw = ([first = 0, ...others]: number[]) => onDraw(cellAt(first), others.map(cellAt));
  const [marked, stroke] = useStroke(width, depth, drawsRectangles, draw);
  // A piece in place can stick out of the box that is shown.
  const isIn =
    (layer: number) =>
    ([x, , at]: Cube | Cell) =>
      at - low[2] === layer && x >= low[0] && x < low[0] + width;
  const cubesOf = (layer: number) =>
    new Map(cubes.filter(isIn(layer)).map((cube) => [index(cube[0] - low[0], cube[1] - low[1]), cube]));
  const [filled, below] = [cubesOf(z), cubesOf(z - 1)];
  const tints = new Map(
    backdrop.flatMap(({ cells, colour }) =>
      cells.filter(isIn(z)).map(([x, y]) => [index(x - low[0], y - low[1]), colour]),
    ),
  );
  const square = (at: number) => {
    const [x, y, cube] = [at % width, depth - 1 - Math.floor(at / width), filled.get(at)];
    const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
      const [dx, dy] = ARROWS[event.key] ?? [];
      if (dx === undefined || dy === undefined) return;
      event.preventDefault();
      const next = event.currentTarget.parentElement?.children[index(x + dx, y + dy)];
      if (next instanceof HTMLElement && x + dx >= 0 && x + dx < width) next.focus();
    };
    const state = `${cube?.[4] ? ", optional" : ""}${cube?.[3] ? `, colour ${cube[3]}` : ""}`;
    const under = below.get(at);
    const looks = [
      cube?.[4] && "optional",
      under && "below",
      marked?.has(at) && "marked",
      changed.has(String(cellAt(at))) && "changed",
    ];
    const shown = cube ?? under;
    return (
      <button
        key={at}
        type="button"
        class={looks.filter(Boolean).join(" ")}
        style={{ "--cube": shown && colourOf(shown), "--backdrop": tints.get(at) }}
        aria-label={`x ${x + 1}, y ${y + 1}, z ${z + 1}${state}`}
        aria-pressed={cube !== undefined}
        tabIndex={at === Math.min(focus, width * depth - 1) ? 0 : -1}
        onKeyUp={() => setFocus(at)}
        onKeyDown={onKeyDown}
        onClick={() => draw([at])}
      >
        {cube?.[3] || null}
      </button>
    );
  };
  const position = height > 1 && { 0: " (bottom)", [height - 1]: " (top)" }[z];
  return (
    <fieldset class="layer" style={`--across: ${width}; --square: ${width * depth * height > 64 ? 1.7 : 2.6}rem`}>
      <legend>
        Layer {z + 1}
        {position}
      </legend>
      <div style={{ touchAction: drawsRectangles ? "none" : width > MOST_ACROSS ? "auto" : "pan-y" }} {...stroke}>
        {range(width * depth).map(square)}
      </div>
      <small>front</small>
    </fieldset>
  );
}
