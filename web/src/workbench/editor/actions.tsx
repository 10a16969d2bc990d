// What acts on a whole shape.
import type { ComponentChildren } from "preact";
import type { Cell } from "../../viewer/scene";
import type { Axis, Carving } from "../api";
import { Button, NumberField } from "../controls";
import { range } from "../range";
import type { Editing } from "../session";

type Carve = (carving: Carving) => unknown;

const AXES: { axis: Axis; side: string; turn: string; ways: [back: string, forwards: string] }[] = [
  { axis: "x", side: "width", turn: "Tip forward", ways: ["left", "right"] },
  { axis: "y", side: "depth", turn: "Tip right", ways: ["front", "back"] },
  { axis: "z", side: "height", turn: "Spin", ways: ["down", "up"] },
];

export function ActionGroup({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <fieldset class="group">
      <legend>{name}</legend>
      <div class="switch">{children}</div>
    </fieldset>
  );
}

export function Movements({ carve }: { carve: Carve }) {
  return (
    <>
      <ActionGroup name="Turn">
        {AXES.map(({ axis, turn }) => (
          <Button key={axis} shortcut={axis.toUpperCase()} onClick={() => carve({ kind: "turn", axis })}>
            {turn}
          </Button>
        ))}
        <Button shortcut="M" onClick={() => carve({ kind: "mirror" })}>
          Mirror
        </Button>
      </ActionGroup>
      <ActionGroup name="Move">
        {AXES.flatMap(({ axis, ways }) =>
          ways.map((way, at) => (
            <Button
              key={way}
              class="way"
              label={`Move ${way}`}
              onClick={() => carve({ kind: "shift", axis, forwards: at > 0 })}
            >
              {way}
            </Button>
          )),
        )}
      </ActionGroup>
    </>
  );
}

export function Reshapings({ carve, isTarget }: { carve: Carve; isTarget: boolean }) {
  return (
    <>
      <ActionGroup name="Cubes">
        <Button onClick={() => carve({ kind: "fill" })}>Fill</Button>
        <Button onClick={() => carve({ kind: "clear" })}>Clear</Button>
        <Button onClick={() => carve({ kind: "hollow" })}>Hollow out</Button>
        {isTarget && <Button onClick={() => carve({ kind: "optionalInside" })}>Inside optional</Button>}
      </ActionGroup>
      <ActionGroup name="Size">
        <Button onClick={() => carve({ kind: "trim" })}>Trim</Button>
        {[2, 3].map((factor) => (
          <Button once key={factor} onClick={() => carve({ kind: "scale", factor })}>
            Scale × {factor}
          </Button>
        ))}
      </ActionGroup>
    </>
  );
}

interface LayerCopyProps {
  carve: Carve;
  height: number;
  from: number;
  choose: (layer: number) => void;
}

export function LayerCopy({ carve, height, from, choose }: LayerCopyProps) {
  const copyUp = async () => {
    await carve({ kind: "copyLayer", from, to: from + 1 });
    choose(from + 1);
  };
  return (
    <ActionGroup name="Copy">
      <select aria-label="Layer to copy" value={from} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {range(height).map((z) => (
          <option key={z} value={z}>{`Layer ${z + 1}`}</option>
        ))}
      </select>
      <Button onClick={copyUp}>To the next</Button>
      <Button onClick={() => carve({ kind: "copyLayer", from, to: null })}>To all</Button>
    </ActionGroup>
  );
}

interface SizesProps {
  edit: Editing;
  /** Null for the target. */
  piece: number | null;
  size: Cell;
  /** A box stays full. Any other shape keeps the cubes that fit. */
  isBox?: boolean;
}

/** The three sides of a shape's grid. */
export function Sizes({ edit, piece, size, isBox }: SizesProps) {
  const setSide = (axis: number, side: number) =>
    edit((view) => {
      // Not `size`: another side may have been typed since that was drawn.
      const [x, y, z] = (piece === null ? view.target : view.pieces[piece])?.size ?? size;
      const wanted: Cell = [axis === 0 ? side : x, axis === 1 ? side : y, axis === 2 ? side : z];
      if (isBox) return { kind: "target", text: wanted.join("x") };
      return { kind: "carve", piece, carving: { kind: "resize", size: wanted } };
    });
  return (
    <div class="row">
      {AXES.map(({ axis, side }, at) => (
        <NumberField
          key={axis}
          label={`${isBox ? "Box" : "Grid"} ${side}`}
          value={size[at] ?? null}
          commit={(side) => setSide(at, side)}
        />
      ))}
    </div>
  );
}
