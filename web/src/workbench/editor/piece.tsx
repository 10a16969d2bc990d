// One piece: its name, its copies, its cubes and its groups.
import { useState } from "preact/hooks";
import type { Cell } from "../../viewer/scene";
import type { PieceView, ShapeView, View } from "../api";
import { Button, Check, ColourField, Field, NumberField, OptionalField } from "../controls";
import type { EditorProps } from "../session";
import { titleOf } from "../sidebar";
import { Repairs } from "../solver/repairs";
import { WOOD } from "../thumbnail";
import type { Body } from "./carver";
import { cellOf, ShapeEditor } from "./shape";

type Group = PieceView["groups"][number];

interface PieceProps extends EditorProps {
  at: number;
  piece: PieceView;
}

export function PiecePanel(props: PieceProps) {
  const { session, view, at, piece } = props;
  const isBurr = view.target?.kind === "burr";
  const room = piece.placed && view.target;
  return (
    <>
      <div class="row spread">
        <h2>{titleOf(piece, at)}</h2>
        <div class="row">
          <Button once shortcut="D" onClick={() => session.attempt(session.add({ kind: "duplicate", piece: at }))}>
            Duplicate
          </Button>
          <Button once onClick={() => session.attempt(session.edit({ kind: "removePiece", piece: at }))}>
            Delete
          </Button>
        </div>
      </div>
      <div class="row">
        <Field
          label="Name"
          value={piece.name}
          placeholder={piece.shownName}
          commit={(name) => session.edit({ kind: "rename", piece: at, name })}
        />
        <ColourField
          label="Colour"
          value={piece.colour}
          commit={(rgb) => session.edit({ kind: "recolour", piece: at, rgb })}
        />
        <Copies {...props} />
        {isBurr && (
          <NumberField
            label="Stick number"
            value={piece.stick}
            commit={(number) => session.edit({ kind: "stick", piece: at, number })}
          />
        )}
      </div>
      <Repairs session={session} view={view} piece={at} />
      <ShapeEditor
        key={isBurr}
        session={session}
        view={view}
        piece={at}
        drawing={room ? within(room, piece) : piece}
        colour={piece.colour}
        fault={piece.fault ?? piece.misplaced}
        firstTool={isBurr ? "remove" : "add"}
        backdrop={room ? backdrop(view, piece) : undefined}
      />
      {session.run?.invitesRepairs && (
        <div>
          <Button once onClick={() => session.attempt(session.search("explain", { piece: at }))}>
            Look for a slip in this piece
          </Button>
        </div>
      )}
      {piece.isShared && <small>This shape is used elsewhere in the file too, and changes there with it.</small>}
      <Check
        label="Already in place in the target"
        value={piece.placed}
        commit={(placed) => session.edit({ kind: "place", piece: at, placed })}
      />
      <Groups {...props} />
    </>
  );
}

function Copies({ session, at, piece }: PieceProps) {
  // A limit that was typed stays a limit, even while it equals the number of copies.
  const [hasLimit, setHasLimit] = useState(false);
  const limitOf = ({ min, max }: PieceView) => (hasLimit || min !== max ? max : null);
  const set = (range: (now: PieceView) => { min: number; max: number }) =>
    session.edit((view) => ({ kind: "copies", piece: at, ...range(view.pieces[at] ?? piece) }));
  const setLimit = (limit: number | null) => {
    setHasLimit(limit !== null);
    return set(({ min }) => ({ min, max: limit ?? min }));
  };
  return (
    <>
      <NumberField
        label="Copies"
        value={piece.min}
        commit={(min) => set((now) => ({ min, max: Math.max(min, limitOf(now) ?? min) }))}
      />
      <OptionalField label="or up to" value={limitOf(piece)} commit={setLimit} />
    </>
  );
}

function Groups({ session, at, piece }: PieceProps) {
  const set = (change: (groups: Group[]) => Group[]) =>
    session.edit((view) => ({ kind: "groups", piece: at, groups: change(view.pieces[at]?.groups ?? []) }));
  const change = (index: number, into: (old: Group) => Group[]) =>
    set((groups) => groups.flatMap((old, at) => (at === index ? into(old) : [old])));
  const join = (groups: Group[]): Group[] => [...groups, [Math.max(0, ...groups.map(([id]) => id)) + 1, null]];
  return (
    <details open={piece.groups.length > 0}>
      <summary>Groups</summary>
      <p>Pieces of one group may stay together for good, as a cage does.</p>
      {piece.groups.map(([id, cap], index) => (
        <div class="row" key={index}>
          <NumberField label="Group" value={id} commit={(id) => change(index, ([, cap]) => [[id, cap]])} />
          <OptionalField
            label="Most copies"
            placeholder="all"
            value={cap}
            commit={(cap) => change(index, ([id]) => [[id, cap]])}
          />
          <Button once onClick={() => session.attempt(change(index, () => []))}>
            Leave group {id}
          </Button>
        </div>
      ))}
      <Button once onClick={() => session.attempt(set(join))}>
        Join a group
      </Button>
    </details>
  );
}

/** A piece in place is shown in the target's box. */
function within({ low, size }: ShapeView, { cubes }: ShapeView): ShapeView {
  return { low, size, cubes };
}

function backdrop(view: View, piece: PieceView): Body[] {
  const body = (cells: Cell[], colour: string): Body => ({ cells, colour, look: "backdrop" });
  const others = view.pieces.filter((other) => other.placed && other !== piece);
  return [
    body(view.target?.cubes.map(cellOf) ?? [], WOOD),
    ...others.map((other) => body(other.cubes.map(cellOf), other.colour)),
  ];
}
