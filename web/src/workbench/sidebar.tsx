// The list at the side: the target, the pieces, and how their cubes add up.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PieceView } from "./api";
import { Button } from "./controls";
import { useObservable } from "./observable";
import type { EditorProps, Screen, Session } from "./session";
import { Thumbnail, WOOD } from "./thumbnail";

export function Sidebar({ session, view }: EditorProps) {
  useObservable(session.run?.request.goal === "explain" ? session.run : undefined);
  const { target, pieces, tally: total } = view;
  return (
    <nav aria-label="Parts of the puzzle">
      {view.problems.length > 1 && <Problems session={session} view={view} />}
      <p class={total.fits ? "total fits" : "total"} aria-live="polite">
        {total.text}
      </p>
      <div class="items">
        <Item session={session} screen="target">
          <Thumbnail cells={target?.cubes ?? []} colour={WOOD} size={44} />
          <span>
            <strong>Target</strong>
            <small>
              {target?.burrLength ? `burr, length ${target.burrLength}` : (target?.size.join(" × ") ?? "none yet")}
            </small>
          </span>
        </Item>
        {pieces.map((piece, at) => (
          <Item key={at} session={session} screen={at}>
            <Thumbnail cells={piece.cubes} colour={piece.colour} size={44} />
            <PieceFacts session={session} view={view} piece={piece} at={at} />
          </Item>
        ))}
      </div>
      <div class="more">
        <Button shortcut="N" onClick={() => session.attempt(session.add({ kind: "addPiece" }))}>
          Add a piece
        </Button>
        <Item session={session} screen="rules">
          Details and rules
        </Item>
        <Item session={session} screen="solve">
          Solutions
        </Item>
      </div>
    </nav>
  );
}

/** A nameless stick goes by its number, which changes with every notch. Its place in the list does not. */
export function titleOf(piece: PieceView, at: number): string {
  return piece.name || (piece.stick === null ? `Piece ${piece.shownName}` : `Stick ${at + 1}`);
}

function PieceFacts({ session, view, piece, at }: EditorProps & { piece: PieceView; at: number }) {
  const { min, max, stick, cubes, twin } = piece;
  const suspicion = session.run?.suspicionOf(at);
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
      {other && !suspicion && <small class="mark">twin of {titleOf(other, twin)}</small>}
      {suspicion && <small class={suspicion === "may be wrong" ? "mark bad" : "mark"}>{suspicion}</small>}
      {piece.misplaced && <small class="mark bad">cannot lie there</small>}
      {piece.fault && <small class="mark bad">{piece.faultMark}</small>}
    </span>
  );
}

function Item({ session, screen, children }: { session: Session; screen: Screen; children: ComponentChildren }) {
  const item = useRef<HTMLButtonElement>(null);
  const isCurrent = session.screen === screen;
  useEffect(() => {
    if (isCurrent) item.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [isCurrent]);
  const rank = (screen: Screen) => (screen === "target" ? -1 : Number(screen));
  const shortcut = { 1: "J", [-1]: "K" }[rank(screen) - rank(session.screen)];
  return (
    <button
      type="button"
      class="item"
      ref={item}
      aria-current={isCurrent}
      aria-keyshortcuts={shortcut}
      onClick={() => session.go(screen)}
    >
      {children}
    </button>
  );
}

function Problems({ session, view }: EditorProps) {
  const choose = (problem: number) => session.attempt(session.call({ call: "problem", problem }));
  return (
    <select aria-label="Problem" value={view.problem} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
      {view.problems.map((name, at) => (
        <option key={at} value={at}>{`Problem ${at + 1}${name && `: ${name}`}`}</option>
      ))}
    </select>
  );
}
