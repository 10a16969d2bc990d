// A shape as layers of squares: the bottom layer first, each seen from above, with the front at the foot.
import { useState } from "preact/hooks";
import type { Cell } from "../../viewer/scene";
import type { ShapeView } from "../api";
import type { Body } from "./carver";

export type Cube = ShapeView["cubes"][number];

/** A shape with more cells shows one layer at a time. */
const MOST_AT_ONCE = 300;
const MOST_IN_A_LAYER = 4000;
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
  onClick: (cell: Cell) => void;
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

function Layer({ drawing, z, backdrop, colourOf, onClick }: Omit<LayersProps, "only"> & { z: number }) {
  const { low, size, cubes } = drawing;
  const [width, depth, height] = size;
  // One square of a layer is in the tab order, and the arrows lead to the others.
  const [focus, setFocus] = useState(0);
  const index = (x: number, y: number) => (depth - 1 - y) * width + x;
  // A piece in place can stick out of the box that is shown.
  const isHere = ([x, , at]: Cube | Cell) => at - low[2] === z && x >= low[0] && x < low[0] + width;
  const filled = new Map(cubes.filter(isHere).map((cube) => [index(cube[0] - low[0], cube[1] - low[1]), cube]));
  const tints = new Map(
    backdrop.flatMap(({ cells, colour }) =>
      cells.filter(isHere).map(([x, y]) => [index(x - low[0], y - low[1]), colour]),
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
    return (
      <button
        key={at}
        type="button"
        class={cube?.[4] ? "optional" : undefined}
        style={cube ? `--cube: ${colourOf(cube)}` : tints.has(at) ? `--tint: ${tints.get(at)}` : undefined}
        aria-label={`x ${x + 1}, y ${y + 1}, z ${z + 1}${state}`}
        aria-pressed={cube !== undefined}
        tabIndex={at === Math.min(focus, width * depth - 1) ? 0 : -1}
        onKeyUp={() => setFocus(at)}
        onKeyDown={onKeyDown}
        onClick={() => onClick([low[0] + x, low[1] + y, low[2] + z])}
      />
    );
  };
  const position = height > 1 && { 0: " (bottom)", [height - 1]: " (top)" }[z];
  return (
    <fieldset class="layer" style={`--across: ${width}; --square: ${width * depth * height > 64 ? 1.7 : 2.6}rem`}>
      <legend>
        Layer {z + 1}
        {position}
      </legend>
      <div>{range(width * depth).map(square)}</div>
    </fieldset>
  );
}

const range = (length: number) => Array.from({ length }, (_, at) => at);
