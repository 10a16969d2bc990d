// A newcomer's way in: one piece at a time, on one screen.
import { useState } from "preact/hooks";
import type { Carving, PieceView } from "../api";
import { Button, Check, useAttempt } from "../controls";
import type { PieceProps } from "../editor/piece";
import { Thumbnail } from "../thumbnail";
import { Stack } from "./stack";

const HOW_TO_LAY = {
  stick: "Lay it from left to right, with its most cut-away side up, and leave it so. Tap each cube that is cut away.",
  block: "Lay it on the table as flat as it goes, and leave it so. Tap squares to add or remove cubes.",
};

export function Guide(props: PieceProps) {
  const { session, view, at, piece } = props;
  const [alert, attempt] = useAttempt();
  const [hasTappedEnd, setHasTappedEnd] = useState(false);
  const isStick = String(piece.size) === String([view.target?.burrLength, 2, 2]);
  // Laid flat, few pieces need a third layer, and without it the squares are larger.
  const [leastHeight, setLeastHeight] = useState(2);
  const usedHeight = piece.cubes.reduce((most, cube) => Math.max(most, cube[2] - piece.low[2] + 1), 0);
  const height = Math.min(Math.max(leastHeight, usedHeight), piece.size[2]);
  const heighten = () => {
    setLeastHeight(height + 1);
    if (height === piece.size[2]) void carve({ kind: "resize", size: [piece.size[0], piece.size[1], height + 1] });
  };
  const carve = (carving: Carving) => {
    setHasTappedEnd(false);
    return attempt(() => session.edit({ kind: "alone", piece: at, edit: { kind: "carve", piece: at, carving } }));
  };
  return (
    <main class="guide">
      <div class="row spread">
        <h2>{piece.title}</h2>
        <Steps {...props} />
      </div>
      <p>{HOW_TO_LAY[isStick ? "stick" : "block"]}</p>
      <div class={isStick || height === 1 ? "pair" : "pair tall"}>
        <Stack
          piece={piece}
          height={height}
          isStick={isStick}
          changed={session.changedCells}
          onTap={(cell) => carve({ kind: "toggle", cell })}
          onTapEnd={() => setHasTappedEnd(true)}
        />
        <figure>
          <Thumbnail cells={piece.cubes} colour={piece.colour} size={220} />
          <figcaption aria-live="polite">
            {hasTappedEnd ? "The ends stay whole. Notches are in the middle." : adviceOn(piece)}
          </figcaption>
        </figure>
      </div>
      {alert}
      {!isStick && <BlockOptions {...props} carve={carve} heighten={heighten} />}
      <Onward {...props} />
    </main>
  );
}

function adviceOn({ faultMark, cubes, stick }: PieceView): string {
  if (cubes.length === 0) return "Tap a square to begin.";
  if (faultMark === "falls apart") return "Some cubes are not joined to the rest yet.";
  return stick === 1 ? "If this one has no notch at all, just go on." : "Yours should look just like this.";
}

/** The pieces so far, each of which leads back to itself. */
function Steps({ session, view, at }: PieceProps) {
  return (
    <div class="steps">
      {view.pieces.map(({ title, label, colour, ink }, own) => (
        <button
          key={own}
          type="button"
          aria-label={title}
          aria-current={own === at}
          style={own <= at ? { background: colour, color: ink } : undefined}
          ref={(button) => void (own === at && button?.scrollIntoView({ block: "nearest", inline: "nearest" }))}
          onClick={() => session.go(`guide ${own}`)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

interface BlockProps extends PieceProps {
  carve: (carving: Carving) => unknown;
  heighten: () => void;
}

function BlockOptions({ session, view, at, piece, carve, heighten }: BlockProps) {
  const [width, depth, height] = piece.size;
  const isFlat = view.target?.size[2] === 1;
  const more = (by: number) =>
    session.attempt(
      session.edit(({ pieces }) => {
        const copies = Math.max(1, (pieces[at]?.max ?? 1) + by);
        return { kind: "copies", piece: at, min: copies, max: copies };
      }),
    );
  return (
    <div class="row spread">
      <div class="stepper">
        <Button class="sign" label="Fewer like this" disabled={piece.max <= 1} onClick={() => more(-1)}>
          −
        </Button>
        <output>{piece.max} like this</output>
        <Button class="sign" label="More like this" onClick={() => more(1)}>
          +
        </Button>
      </div>
      <div class="switch">
        <Button onClick={() => carve({ kind: "resize", size: [width + 1, depth + 1, height] })}>Wider</Button>
        {!isFlat && <Button onClick={heighten}>Higher</Button>}
      </div>
    </div>
  );
}

function Onward({ session, view, at, piece }: PieceProps) {
  const { lacking } = view.tally;
  const [isBurr, isLast] = [view.target?.kind === "burr", at === view.pieces.length - 1];
  const [isComplete, isEmpty] = [isLast && (isBurr || lacking <= 0), piece.cubes.length === 0];
  const next = async () => {
    if (isLast) await session.edit({ kind: "addEmptyPiece" });
    session.go(`guide ${at + 1}`);
  };
  const cubes = `${Math.abs(lacking)} ${Math.abs(lacking) === 1 ? "cube" : "cubes"}`;
  const progress =
    lacking === 0 ? "That is all the cubes." : lacking > 0 ? `${cubes} to go.` : `That is ${cubes} too many.`;
  const finish = async () => {
    if (isEmpty && !isBurr) await session.edit({ kind: "removePiece", piece: at });
    await session.search("one");
  };
  const solve = () => session.attempt(finish());
  return (
    <div class="onward">
      <div class="row spread">
        <span aria-live="polite">{isBurr ? `${at + 1} of ${view.pieces.length}` : progress}</span>
        {isComplete && (
          <Check label="Hints only" value={session.options.hints} commit={(hints) => session.set({ hints })} />
        )}
        {isLast && !isComplete && at > 0 && (
          <Button once class="quiet link" onClick={solve}>
            I have no more
          </Button>
        )}
      </div>
      <div class="row">
        <Button once onClick={() => session.go(at)}>
          More tools
        </Button>
        {!isBurr && view.pieces.length > 1 && (
          <Button once onClick={() => session.attempt(session.edit({ kind: "removePiece", piece: at }))}>
            Delete
          </Button>
        )}
        <Button
          once
          class="primary"
          shortcut="Control+Enter"
          disabled={isEmpty && !isComplete}
          onClick={isComplete ? solve : () => session.attempt(next())}
        >
          {isComplete ? "Solve" : isBurr ? "Next stick" : "Next piece"}
        </Button>
      </div>
    </div>
  );
}
