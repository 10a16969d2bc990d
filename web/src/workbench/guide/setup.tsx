// The guide's first question: how large the puzzle is.
import { useState } from "preact/hooks";
import { Button, useAttempt } from "../controls";
import { range } from "../range";
import type { Session } from "../session";
import { Thumbnail, WOOD } from "../thumbnail";
import { cuboid } from "./samples";

export function NewBurr({ session }: { session: Session }) {
  const begin = (widths: number) =>
    session.attempt(session.open({ call: "new", target: `burr${2 * widths}` }, "guide 0"));
  return (
    <main class="setup">
      <h1>How long are the sticks?</h1>
      <p>Stand sticks side by side along one that lies down. How many does it take to cover its length?</p>
      <div class="choices">
        {[3, 4, 5, 6].map((widths) => (
          <Button once key={widths} label={`${widths} widths long`} onClick={() => begin(widths)}>
            <Measure widths={widths} />
            <strong>{widths} widths long</strong>
          </Button>
        ))}
      </div>
      <small>If it is between two, choose the longer. The steps will then work for your sticks too.</small>
    </main>
  );
}

/** A stick that lies down, and behind it as many standing ones as it is long. */
function Measure({ widths }: { widths: number }) {
  return (
    <svg class="measure" viewBox={`${widths / 2 - 3.2} -0.1 6.4 3.7`} aria-hidden="true">
      {range(widths).map((at) => (
        <g key={at}>
          <rect x={at} width={1} height={2.4} fill="#e6d2b5" />
          <text x={at + 0.5} y={1.45}>
            {at + 1}
          </text>
        </g>
      ))}
      <rect y={2.4} width={widths} height={1} fill={WOOD} />
    </svg>
  );
}

export function NewBox({ session }: { session: Session }) {
  const [alert, attempt] = useAttempt();
  const [sides, setSides] = useState(["10", "6", "1"]);
  const begin = (sides: (string | number)[]) =>
    attempt(() => session.open({ call: "new", target: sides.join("x"), empty: true }, "guide 0"));
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void begin(sides);
  };
  return (
    <main class="setup">
      <h1>What should the pieces make?</h1>
      <p>Count in the small cubes that the pieces are made of.</p>
      <div class="choices three">
        {[3, 4, 5].map((side) => (
          <Button once key={side} onClick={() => begin([side, side, side])}>
            <Thumbnail cells={cuboid([side, side, side])} colour={WOOD} size={84} />
            <strong>{[side, side, side].join(" × ")}</strong>
          </Button>
        ))}
      </div>
      <form class="card" onSubmit={onSubmit}>
        <h2>Another box, or a flat tray</h2>
        <div class="row">
          {["Long", "Wide", "High"].map((name, at) => (
            <label key={name} class="field number">
              <span>{name}</span>
              <input
                type="number"
                required
                min={1}
                value={sides[at]}
                onInput={({ currentTarget }) =>
                  setSides(sides.map((old, own) => (own === at ? currentTarget.value : old)))
                }
              />
            </label>
          ))}
          <button type="submit" class="primary">
            Begin
          </button>
        </div>
        {alert}
      </form>
      <div>
        <Button once onClick={() => attempt(() => session.open({ call: "new", target: "3x3x3" }, "target"))}>
          Draw some other shape
        </Button>
      </div>
    </main>
  );
}
