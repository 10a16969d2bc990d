// A drag across a grid of squares, which marks its path or a rectangle.
import { useRef, useState } from "preact/hooks";

/** Counted from the top left of the grid. */
type Square = readonly [column: number, row: number];
type GridEvent = PointerEvent & { currentTarget: HTMLElement };

interface Drag {
  start: Square;
  last: Square;
  /** By their index in the grid, the first one first. */
  marked: Set<number>;
  hasLeftStart: boolean;
}

const between = (from: number, to: number) =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => from + Math.sign(to - from) * step);

const rectangle = (from: Square, to: Square) =>
  between(from[1], to[1]).flatMap((row) => between(from[0], to[0]).map((column): Square => [column, row]));

/** A quick pointer skips squares. */
function line([column, row]: Square, to: Square): Square[] {
  const steps = Math.max(Math.abs(to[0] - column), Math.abs(to[1] - row), 1);
  const along = (from: number, to: number, step: number) => Math.round(from + ((to - from) * step) / steps);
  return between(0, steps).map((step) => [along(column, to[0], step), along(row, to[1], step)]);
}

/** Gives the squares marked so far, and the handlers for the grid. A press that stays on its square is left a click. */
export function useStroke(columns: number, rows: number, isRectangle: boolean, onStroke: (squares: number[]) => void) {
  const [marked, setMarked] = useState<ReadonlySet<number>>();
  const drag = useRef<Drag>(undefined);
  const squareAt = ({ currentTarget: grid, clientX, clientY }: GridEvent): Square => {
    const { left, top, width, height } = grid.getBoundingClientRect();
    const part = (share: number, parts: number) => Math.min(Math.max(Math.floor(share * parts), 0), parts - 1);
    return [part((clientX - left) / width, columns), part((clientY - top) / height, rows)];
  };
  const handlers = {
    onPointerDown(event: GridEvent) {
      const start = squareAt(event);
      const isPress = event.isPrimary && event.button === 0;
      drag.current = isPress ? { start, last: start, marked: new Set(), hasLeftStart: false } : undefined;
      setMarked(undefined);
    },
    onPointerMove(event: GridEvent) {
      const [now, here] = [drag.current, squareAt(event)];
      if (event.buttons === 0) drag.current = undefined;
      if (!now || event.buttons === 0 || String(here) === String(now.last)) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      if (isRectangle) now.marked.clear();
      for (const [column, row] of isRectangle ? rectangle(now.start, here) : line(now.last, here))
        now.marked.add(row * columns + column);
      Object.assign(now, { last: here, hasLeftStart: true });
      setMarked(new Set(now.marked));
    },
    onPointerUp() {
      if (drag.current?.hasLeftStart) onStroke([...drag.current.marked]);
      setMarked(undefined);
    },
    /** The browser has taken the touch for scrolling. */
    onPointerCancel() {
      drag.current = undefined;
      setMarked(undefined);
    },
    onClickCapture(event: MouseEvent) {
      if (drag.current?.hasLeftStart && event.detail > 0) event.stopPropagation();
    },
  };
  return [marked, handlers] as const;
}
