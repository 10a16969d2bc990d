// The solutions found. Only the rows in sight exist, so any number stay quick.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../controls";
import type { ListOrder, SearchRun, SolutionRow } from "./run";

/** In pixels, as in the style sheet. */
const ROW = 36;
const IN_SIGHT = 40;

type Column = ListOrder["column"];

/** What each sorts by: the first number, then the second, and so on. So level 1.2 is higher than 1.1.2. */
const COLUMNS: Record<Column, (row: SolutionRow) => number[]> = {
  "No.": (row) => [row.index],
  Level: (row) => row.level?.split(".").map(Number) ?? [],
  Moves: (row) => [row.moves ?? 0],
};

function compare(one: number[] = [], other: number[] = []): number {
  const at = one.findIndex((number, at) => number !== other[at]);
  return at < 0 ? one.length - other.length : (one[at] ?? 0) - (other[at] ?? 0);
}

export function SolutionList({ run }: { run: SearchRun }) {
  const { order } = run;
  const [first, setFirst] = useState(0);
  const scroller = useRef<HTMLDivElement>(null);
  const sorted = useMemo(() => {
    const ranks = run.rows.map(COLUMNS[order.column]);
    return [...run.rows].sort((a, b) => order.sign * compare(ranks[a.index], ranks[b.index]));
  }, [run, run.rows.length, order]);
  const onScroll = () => {
    run.scrolled = scroller.current?.scrollTop ?? 0;
    setFirst(Math.max(0, Math.floor(run.scrolled / ROW) - 5));
  };
  useLayoutEffect(() => scroller.current?.scrollTo(0, run.scrolled), [order]);
  const heading = (column: Column) => {
    const isSorted = column === order.column;
    const sign = isSorted ? -order.sign : column === "Level" ? -1 : 1;
    return (
      <Button
        key={column}
        class="quiet"
        label={`Sort by ${column}`}
        pressed={isSorted}
        onClick={() => run.sort({ column, sign })}
      >
        {column} {isSorted && (order.sign > 0 ? "↑" : "↓")}
      </Button>
    );
  };
  return (
    <section class="solutions" aria-label={run.request.disassemble ? "List of solutions" : "List of assemblies"}>
      <div class="columns">{(Object.keys(COLUMNS) as Column[]).map(heading)}</div>
      <div class="scroller" ref={scroller} onScroll={onScroll}>
        <div style={{ height: `${sorted.length * ROW}px`, paddingTop: `${first * ROW}px` }}>
          {sorted.slice(first, first + IN_SIGHT).map(({ index, level, moves }) => (
            <Button key={index} class="columns quiet" pressed={index === run.chosen} onClick={() => run.choose(index)}>
              <span>{(index + 1).toLocaleString("en")}</span> <span>{level ?? "–"}</span> <span>{moves ?? "–"}</span>
            </Button>
          ))}
        </div>
      </div>
    </section>
  );
}
