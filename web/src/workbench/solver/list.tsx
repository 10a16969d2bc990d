// The solutions found. Only the rows in sight exist, so any number stay quick.
import { useMemo, useState } from "preact/hooks";
import { Button } from "../controls";
import type { SearchRun, SolutionRow } from "./run";

/** In pixels, as in the style sheet. */
const ROW = 36;
const IN_SIGHT = 40;

const COLUMNS = {
  "No.": (row: SolutionRow) => row.index,
  // A level such as 5.2 sorts by its first number, and then by moves.
  Level: (row: SolutionRow) => Number.parseInt(row.level ?? "0", 10) * 1e6 + (row.moves ?? 0),
  Moves: (row: SolutionRow) => row.moves ?? 0,
};
type Column = keyof typeof COLUMNS;

export function SolutionList({ run }: { run: SearchRun }) {
  const [order, setOrder] = useState<{ column: Column; sign: number }>({ column: "No.", sign: 1 });
  const [first, setFirst] = useState(0);
  const sorted = useMemo(() => {
    const ranks = run.rows.map(COLUMNS[order.column]);
    return [...run.rows].sort((a, b) => order.sign * ((ranks[a.index] ?? 0) - (ranks[b.index] ?? 0)));
  }, [run, run.rows.length, order]);
  const sort = (column: Column, sign: number) => {
    setOrder({ column, sign });
    setFirst(0);
  };
  const heading = (column: Column) => {
    const isSorted = column === order.column;
    const sign = isSorted ? -order.sign : column === "Level" ? -1 : 1;
    return (
      <Button
        key={column}
        class="quiet"
        label={`Sort by ${column}`}
        pressed={isSorted}
        onClick={() => sort(column, sign)}
      >
        {column} {isSorted && (order.sign > 0 ? "↑" : "↓")}
      </Button>
    );
  };
  return (
    <section class="solutions" aria-label={run.request.disassemble ? "List of solutions" : "List of assemblies"}>
      <div class="columns">{(Object.keys(COLUMNS) as Column[]).map(heading)}</div>
      <div
        class="scroller"
        key={order.column + order.sign}
        onScroll={(event) => setFirst(Math.max(0, Math.floor(event.currentTarget.scrollTop / ROW) - 5))}
      >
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
