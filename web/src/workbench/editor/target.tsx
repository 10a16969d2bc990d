// What to build: a box, a burr, or any shape drawn from either.
import { Button, NumberField } from "../controls";
import type { EditorProps } from "../session";
import { WOOD } from "../thumbnail";
import { ShapeEditor, Sizes } from "./shape";

export function TargetPanel({ session, view }: EditorProps) {
  const { target } = view;
  const set = (text: string) => session.edit({ kind: "target", text });
  const choose = (text: string) => () => session.attempt(set(text));
  return (
    <>
      <div class="row spread">
        <h2>Target</h2>
        <fieldset class="switch" aria-label="Kind of target">
          <Button pressed={target?.kind === "box"} onClick={choose(target?.size.join("x") ?? "3x3x3")}>
            Box
          </Button>
          <Button pressed={target?.kind === "burr"} onClick={choose(`burr${target?.burrLength ?? 6}`)}>
            Six-piece burr
          </Button>
        </fieldset>
      </div>
      {!target && <p>Choose what the pieces should make. For any other shape, start from a box.</p>}
      {target && target.kind !== "burr" && (
        <Sizes session={session} piece={null} size={target.size} isBox={target.kind === "box"} />
      )}
      {target?.kind === "burr" && (
        <div class="row">
          <NumberField label="Stick length" value={target.burrLength} commit={(length) => set(`burr${length}`)} />
          <small>In halves of a stick's width: 6 if it is three times as long as it is wide.</small>
        </div>
      )}
      {target && (
        <ShapeEditor session={session} view={view} piece={null} drawing={target} colour={WOOD} firstTool="remove" />
      )}
    </>
  );
}
