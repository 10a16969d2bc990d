// The positions of a part as dots, from left to right by their distance from the first, joined by the moves.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { MapView } from "../api";

/** Between two dots, in pixels. */
const PITCH = 18;

export function PositionMap({ map, here, go }: { map: MapView; here: number; go: (position: number) => void }) {
  const scroller = useRef<HTMLDivElement>(null);
  const { points, width, height, lines } = useMemo(() => layOut(map), [map]);
  const [x, y] = points[here] ?? [];
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box && x && y) box.scrollTo(x - box.clientWidth / 2, y - box.clientHeight / 2);
  }, [x, y]);
  const dots = useMemo(() => {
    const exits = new Set(map.exits);
    return points.map(([x, y], at) => <circle key={at} cx={x} cy={y} r={5} class={exits.has(at) ? "exit" : ""} />);
  }, [points]);
  const onClick = ({ offsetX, offsetY }: MouseEvent) => {
    const position = points.findIndex(([x, y]) => Math.max(Math.abs(x - offsetX), Math.abs(y - offsetY)) <= PITCH / 2);
    if (position >= 0) go(position);
  };
  const count = `${points.length.toLocaleString("en")} ${points.length === 1 ? "position" : "positions"}`;
  return (
    <figure class="map">
      <div ref={scroller}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the buttons reach every position */}
        <svg role="img" aria-label="Map of the positions" width={width} height={height} onClick={onClick}>
          <path d={lines} />
          {dots}
          {x && <circle class="here" cx={x} cy={y} r={8} />}
        </svg>
      </div>
      <figcaption>
        <small>
          {map.isWhole ? count : `The nearest ${count}, of more`}. Each column is one move further from the start.{" "}
          {map.exits.length > 0 && "From a green one, something comes out. "}
          {here < 0 ? "You are off the map." : "Press one to go there."}
        </small>
      </figcaption>
    </figure>
  );
}

function layOut({ depths, links }: MapView) {
  const sizes: number[] = [];
  const ranks = depths.map((depth) => {
    sizes[depth] = (sizes[depth] ?? 0) + 1;
    return sizes[depth];
  });
  const tallest = Math.max(...sizes);
  const points = depths.map((depth, at) => {
    const row = (ranks[at] ?? 0) + (tallest - (sizes[depth] ?? 0)) / 2;
    return [(1.5 * depth + 1) * PITCH, row * PITCH] as const;
  });
  const lines = links.map(([from, to]) => `M${points[from]}L${points[to]}`).join("");
  return { points, lines, width: (1.5 * sizes.length + 0.5) * PITCH, height: (tallest + 1) * PITCH };
}
