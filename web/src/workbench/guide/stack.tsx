// A piece with its layers lifted apart, as it would look on the table: the top on top, and the front in front.
// Nothing has to be imagined from another side, which is how mirror images get entered.
import type { Cell } from "../../viewer/scene";
import type { PieceView } from "../api";
import { range } from "../range";

/** In the picture's units, where a cube is 50 wide: how far a row lies right of and above the one before it. */
const [WIDE, SHEAR, DEEP] = [50, 17, 38];
const [THICK, GAP, MARGIN] = [15, 30, 3];
/** The columns of a stick in which notches can be. */
const MIDDLE = 4;

interface StackProps {
  piece: PieceView;
  /** How many of its layers to draw. */
  height: number;
  /** Its ends are drawn short, and cannot be tapped. */
  isStick: boolean;
  changed: Set<string>;
  onTap: (cell: Cell) => void;
  onTapEnd: () => void;
}

export function Stack({ piece: { low, size, cubes, colour }, height, isStick, changed, onTap, onTapEnd }: StackProps) {
  const [width, depth] = size;
  const filled = new Set(cubes.map((cube) => String(cube.slice(0, 3))));
  const has = (x: number, y: number, z: number) => filled.has(String([low[0] + x, low[1] + y, low[2] + z]));
  const end = isStick ? (width - MIDDLE) / 2 : 0;
  const squeezed = (columns: number) => columns / Math.max(end, 1);
  const left = (x: number) =>
    WIDE *
    (squeezed(Math.min(x, end) + Math.max(x - width + end, 0)) + Math.min(Math.max(x - end, 0), width - 2 * end));
  const pitch = depth * DEEP + THICK + GAP;
  const face = (z: number, ...corners: [x: number, y: number, down?: number][]) =>
    corners.map(([x, y, down = 0]) => [left(x) + y * SHEAR, (height - z) * pitch - THICK - y * DEEP + down]).join(" ");
  // From the back to the front, so that nearer cubes hide farther ones.
  const squares = range(depth)
    .reverse()
    .flatMap((y) => range(width).map((x) => [x, y] as const));

  const sides = (x: number, y: number, z: number) => (
    <g key={`${x} ${y}`} fill={colour}>
      {[
        face(z, [x, y], [x + 1, y], [x + 1, y, THICK], [x, y, THICK]),
        face(z, [x + 1, y], [x + 1, y + 1], [x + 1, y + 1, THICK], [x + 1, y, THICK]),
      ].map((points, at) => (
        <g key={points}>
          <polygon points={points} />
          <polygon points={points} fill="#000" fill-opacity={0.16 * (at + 1)} />
        </g>
      ))}
    </g>
  );
  const top = (x: number, y: number, z: number) => {
    const [cell, isEnd] = [[low[0] + x, low[1] + y, low[2] + z] as const, x < end || x >= width - end];
    const tap = () => (isEnd ? onTapEnd() : onTap(cell));
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      tap();
    };
    return (
      // biome-ignore lint/a11y/useSemanticElements: a picture has no buttons of its own
      <polygon
        key={`${x} ${y}`}
        role="button"
        class={[isEnd && "end", changed.has(String(cell)) && "changed"].filter(Boolean).join(" ")}
        tabindex={isEnd ? -1 : 0}
        aria-label={`x ${x + 1}, y ${y + 1}, z ${z + 1}`}
        aria-pressed={has(x, y, z)}
        points={face(z, [x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1])}
        fill={has(x, y, z) ? colour : "transparent"}
        onClick={tap}
        onKeyDown={onKeyDown}
      />
    );
  };
  const names = isStick ? ["Lower half", "Upper half"] : ["On the table", "On top of that"];
  const [across, down] = [left(width) + depth * SHEAR, height * pitch + GAP - 6];
  return (
    // biome-ignore lint/a11y/useSemanticElements: a picture has no fieldset
    <svg
      class="stack"
      role="group"
      aria-label="The piece, layer by layer"
      viewBox={`${-MARGIN} 0 ${across + 2 * MARGIN} ${down}`}
      style={{ maxHeight: `${1.5 * down}px` }}
    >
      {range(height).map((z) => (
        <g key={z}>
          {height > 1 && (
            <text x={depth * SHEAR} y={(height - z - 1) * pitch + GAP - 7}>
              {names[Math.min(z, 1)]}
            </text>
          )}
          {squares.filter(([x, y]) => has(x, y, z)).map(([x, y]) => sides(x, y, z))}
          {squares.map(([x, y]) => top(x, y, z))}
        </g>
      ))}
      <text x={left(width) / 2} y={down - 4} text-anchor="middle">
        The side nearest you
      </text>
    </svg>
  );
}
