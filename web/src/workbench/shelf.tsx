// The list at the side: the target, the pieces, and how their cubes add up.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Piece } from "./api";
import { Button } from "./controls";
import type { Open, Place, Session } from "./session";
import { useStore } from "./store";
import { Thumbnail, WOOD } from "./thumbnail";

export function Shelf({ session, view }: Open) {
  useStore(session.run?.goal === "explain" ? session.run : undefined);
  const { target, pieces, tally } = view;
  return (
    <nav aria-label="Parts of the puzzle">
      {view.problems.length > 1 && <Problems session={session} view={view} />}
      <p class={tally.fits ? "tally fits" : "tally"} aria-live="polite">
        {tally.text}
      </p>
      <div class="items">
        <Item session={session} place="target">
          <Thumbnail cells={target?.cubes ?? []} colour={WOOD} size={44} />
          <span>
            <strong>Target</strong>
            <small>
              {target?.burrLength ? `burr, length ${target.burrLength}` : (target?.size.join(" × ") ?? "none yet")}
            </small>
          </span>
        </Item>
        {pieces.map((piece, at) => (
          <Item key={at} session={session} place={at}>
            <Thumbnail cells={piece.cubes} colour={piece.colour} size={44} />
            <PieceFacts session={session} view={view} piece={piece} at={at} />
          </Item>
        ))}
      </div>
      <div class="more">
        <Button shortcut="N" onClick={() => session.attempt(session.add({ kind: "addPiece" }))}>
          Add a piece
        </Button>
        <Item session={session} place="rules">
          Details and rules
        </Item>
        <Item session={session} place="solve">
          Solutions
        </Item>
      </div>
    </nav>
  );
}

/** A nameless stick goes by its number, which changes with every notch. Its place in the list does not. */
export function titleOf(piece: Piece, at: number): string {
  return piece.name || (piece.stick === null ? `Piece ${piece.shownName}` : `Stick ${at + 1}`);
}

function PieceFacts({ session, view, piece, at }: Open & { piece: Piece; at: number }) {
  const { min, max, stick, cubes, twin } = piece;
  const other = twin !== null && view.pieces[twin];
  const size = stick === null ? `${cubes.length} ${cubes.length === 1 ? "cube" : "cubes"}` : `no. ${stick}`;
  return (
    <span>
      <strong>{titleOf(piece, at)}</strong>
      <small>
        {size}
        {min !== max ? `, ${min} to ${max} copies` : max !== 1 && `, ${max} copies`}
        {piece.placed && ", in place"}
      </small>
      {other && <small class="mark">twin of {titleOf(other, twin)}</small>}
      {session.run?.offers.some((offer) => offer.pieces.includes(at)) && <small class="mark bad">may be wrong</small>}
      {piece.misplaced && <small class="mark bad">cannot lie there</small>}
      {piece.fault && <small class="mark bad">{cubes.length > 0 ? "falls apart" : "empty"}</small>}
    </span>
  );
}

function Item({ session, place, children }: { session: Session; place: Place; children: ComponentChildren }) {
  const item = useRef<HTMLButtonElement>(null);
  const isCurrent = session.place === place;
  useEffect(() => {
    if (isCurrent) item.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [isCurrent]);
  const rank = (place: Place) => (place === "target" ? -1 : Number(place));
  const shortcut = { 1: "J", [-1]: "K" }[rank(place) - rank(session.place)];
  return (
    <button
      type="button"
      class="item"
      ref={item}
      aria-current={isCurrent}
      aria-keyshortcuts={shortcut}
      onClick={() => session.go(place)}
    >
      {children}
    </button>
  );
}

function Problems({ session, view }: Open) {
  const choose = (problem: number) => session.attempt(session.call({ call: "problem", problem }));
  return (
    <select aria-label="Problem" value={view.problem} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
      {view.problems.map((name, at) => (
        <option key={at} value={at}>{`Problem ${at + 1}${name && `: ${name}`}`}</option>
      ))}
    </select>
  );
}
