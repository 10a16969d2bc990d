// The editor of one shape: tools, the 3D view and the layers side by side, and what acts on the whole.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Cell } from "../../viewer/scene";
import type { Axis, Carving, ShapeView } from "../api";
import { Alert, Button, Check, Holder, lazy3d, NumberField, useAttempt } from "../controls";
import type { EditorProps, Session } from "../session";
import { type Body, Carver, type Hit } from "./carver";
import { type Cube, Layers, showsOneLayer } from "./layers";

/** A number paints in that rule colour. */
type Tool = "add" | "remove" | "optional" | number;
type Carve = (carving: Carving) => Promise<unknown>;

interface ShapeProps extends EditorProps {
  /** Null for the target. */
  piece: number | null;
  drawing: ShapeView;
  colour: string;
  firstTool: Tool;
  fault?: string | null;
  /** For a piece in place: what is around it. */
  backdrop?: Body[];
}

const AXES: [Axis, side: string, back: string, forwards: string][] = [
  ["x", "width", "left", "right"],
  ["y", "depth", "front", "back"],
  ["z", "height", "down", "up"],
];

const theCarver = lazy3d(() => new Carver());

export const cellOf = ([x, y, z]: Cube): Cell => [x, y, z];

export function ShapeEditor({ session, view, piece, drawing, colour, firstTool, fault, backdrop }: ShapeProps) {
  const [alert, attempt] = useAttempt();
  const [chosenTool, setTool] = useState(firstTool);
  const [slice, setSlice] = useState({ layer: 0, hidesAbove: false });
  const tool = typeof chosenTool === "number" && chosenTool > view.colours.length ? firstTool : chosenTool;
  const layer = showsOneLayer(drawing) ? Math.min(slice.layer, drawing.size[2] - 1) : undefined;
  const top = layer !== undefined && slice.hidesAbove ? drawing.low[2] + layer : Number.POSITIVE_INFINITY;
  const carve: Carve = (carving) => attempt(() => session.edit({ kind: "carve", piece, carving }));
  const colourOf = (cube: Cube) => view.colours[cube[3] - 1] ?? colour;

  const carver = theCarver();
  useLayoutEffect(() => {
    const shown = bodies(
      drawing.cubes.filter((cube) => cube[2] <= top),
      colourOf,
    );
    carver?.show(drawing.low, drawing.size, [...shown, ...(backdrop ?? [])]);
  }, [view, top]);
  if (carver) {
    carver.pointer = {
      aim: (hit, inverted) => carvingAt(tool, hit, inverted)?.cell,
      click(hit, inverted) {
        const carving = carvingAt(tool, hit, inverted);
        if (carving) void carve(carving);
      },
    };
  }

  return (
    <>
      <Tools tool={tool} setTool={setTool} colours={view.colours} isTarget={piece === null} />
      <div class="shape">
        {carver ? (
          <div class="solid">
            <Holder class="canvas" element={carver.canvas} />
            <Button onClick={() => carver.resetView()}>Reset view</Button>
          </div>
        ) : (
          <p>This browser cannot show the 3D view. The layers do the same job.</p>
        )}
        <div class="flat">
          {layer !== undefined && (
            <div class="row">
              <input
                type="range"
                aria-label="Layer"
                max={drawing.size[2] - 1}
                value={layer}
                onInput={(event) => setSlice({ ...slice, layer: event.currentTarget.valueAsNumber })}
              />
              <Check
                label="Hide those above"
                value={slice.hidesAbove}
                commit={(hidesAbove) => setSlice({ ...slice, hidesAbove })}
              />
            </div>
          )}
          <Layers
            drawing={drawing}
            only={layer}
            backdrop={backdrop ?? []}
            colourOf={colourOf}
            onClick={(cell) => carve(withTool(tool, cell))}
          />
          <small>Seen from above, with the front at the foot. Click a square to fill or empty it.</small>
          <Alert fault={fault} />
        </div>
      </div>
      {alert}
      <Moves carve={carve} isPlaced={backdrop !== undefined} />
      {piece !== null && !backdrop && <Sizes session={session} piece={piece} size={drawing.size} />}
    </>
  );
}

/** In the layers a click on a square is its own undo. */
function withTool(tool: Tool, cell: Cell): Carving & { cell: Cell } {
  if (typeof tool === "number") return { kind: "paint", cell, colour: tool };
  return { kind: tool === "optional" ? tool : "toggle", cell };
}

function carvingAt(tool: Tool, { cube, beside }: Hit, inverted: boolean): (Carving & { cell: Cell }) | undefined {
  if (tool !== "add" && tool !== "remove") return cube && withTool(tool, cube);
  return (tool === "add") !== inverted ? { kind: "add", cell: beside } : cube && { kind: "remove", cell: cube };
}

function bodies(cubes: Cube[], colourOf: (cube: Cube) => string): Body[] {
  const byLook = new Map<number, Body>();
  for (const cube of cubes) {
    const key = 2 * cube[3] + cube[4];
    const body = byLook.get(key) ?? { cells: [], colour: colourOf(cube), look: cube[4] ? "faint" : "solid" };
    body.cells.push(cellOf(cube));
    byLook.set(key, body);
  }
  return [...byLook.values()];
}

interface ToolsProps {
  tool: Tool;
  setTool: (tool: Tool) => void;
  colours: string[];
  isTarget: boolean;
}

function Tools({ tool, setTool, colours, isTarget }: ToolsProps) {
  const choice = (own: Tool) => ({ pressed: tool === own, onClick: () => setTool(own) });
  const effects = {
    add: "Click a face to add a cube on it.",
    remove: "Click a cube to cut it away.",
    optional: "Click a cell that may stay empty.",
  };
  return (
    <div class="row centred">
      <fieldset class="switch" aria-label="Tool">
        <Button shortcut="A" {...choice("add")}>
          Add
        </Button>
        <Button shortcut="R" {...choice("remove")}>
          Remove
        </Button>
        {isTarget && (
          <Button shortcut="O" {...choice("optional")}>
            Optional
          </Button>
        )}
        {colours.map((background, at) => (
          <Button key={at} label={`Paint colour ${at + 1}`} {...choice(at + 1)}>
            <i class="swatch" style={{ background }} />
          </Button>
        ))}
      </fieldset>
      <small>
        {typeof tool === "number" ? "Click a cube to paint or wipe it." : effects[tool]} Drag to turn the view.
      </small>
    </div>
  );
}

function Moves({ carve, isPlaced }: { carve: Carve; isPlaced: boolean }) {
  const shift = (axis: Axis, way: string, forwards: boolean) => (
    <Button key={way} onClick={() => carve({ kind: "shift", axis, forwards })}>
      Move {way}
    </Button>
  );
  return (
    <div class="row">
      {AXES.map(([axis]) => (
        <Button key={axis} shortcut={axis.toUpperCase()} onClick={() => carve({ kind: "turn", axis })}>
          Turn {axis}
        </Button>
      ))}
      <Button shortcut="M" onClick={() => carve({ kind: "mirror" })}>
        Mirror
      </Button>
      {isPlaced ? (
        AXES.flatMap(([axis, , back, forwards]) => [shift(axis, back, false), shift(axis, forwards, true)])
      ) : (
        <>
          <Button onClick={() => carve({ kind: "fill" })}>Fill</Button>
          <Button onClick={() => carve({ kind: "clear" })}>Clear</Button>
        </>
      )}
    </div>
  );
}

interface SizesProps {
  session: Session;
  /** Null for the target. */
  piece: number | null;
  size: Cell;
  /** A box stays full. Any other shape keeps the cubes that fit. */
  isBox?: boolean;
}

/** The three sides of a shape's grid. */
export function Sizes({ session, piece, size, isBox }: SizesProps) {
  const setSide = (axis: number, side: number) =>
    session.edit((view) => {
      // Not `size`: another side may have been typed since that was drawn.
      const [x, y, z] = (piece === null ? view.target : view.pieces[piece])?.size ?? size;
      const wanted: Cell = [axis === 0 ? side : x, axis === 1 ? side : y, axis === 2 ? side : z];
      if (isBox) return { kind: "target", text: wanted.join("x") };
      return { kind: "carve", piece, carving: { kind: "resize", size: wanted } };
    });
  return (
    <div class="row">
      {AXES.map(([axis, side], at) => (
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
