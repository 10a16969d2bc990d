// The bar at the top: undo, files, and Solve.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { DownloadRequest, View } from "./api";
import { Button, useAttempt } from "./controls";
import { SHORTCUTS } from "./keys";
import { download, save, savesToFile } from "./saving";
import type { EditorProps, Session } from "./session";

export function Header({ session, view }: { session: Session; view: View | null }) {
  const call = (call: "undo" | "redo") => session.attempt(session.call({ call }));
  return (
    <header>
      <Button once class="quiet brand" label="polyburr: start page" onClick={() => session.go("start")}>
        polyburr
      </Button>
      {view && (
        <>
          <h1>{view.name || view.fileName || "Untitled puzzle"}</h1>
          <div class="row">
            <Button shortcut="Control+Z" disabled={!view.canUndo} onClick={() => call("undo")}>
              Undo
            </Button>
            <Button shortcut="Control+Y" disabled={!view.canRedo} onClick={() => call("redo")}>
              Redo
            </Button>
            <Save session={session} view={view} />
            <Dialog opener="Download" title="Download">
              <Downloads session={session} view={view} />
            </Dialog>
            <Button once onClick={() => session.go("start")}>
              Drafts
            </Button>
            <Dialog opener="Keys" title="Keyboard shortcuts" shortcut="?" class="keys">
              <Shortcuts />
            </Dialog>
          </div>
          <Button class="primary" shortcut="Control+Enter" onClick={() => session.attempt(session.search("one"))}>
            Solve
          </Button>
        </>
      )}
    </header>
  );
}

function Save({ session, view }: EditorProps) {
  return (
    <Button once shortcut="Control+S" onClick={() => session.attempt(save(session, view))}>
      {savesToFile(session, view) && view.isSaved ? "Saved" : "Save"}
    </Button>
  );
}

function Downloads({ session }: EditorProps) {
  const [alert, attempt] = useAttempt();
  const [notes, setNotes] = useState<string[]>([]);
  const [unit, setUnit] = useState("10");
  const get = (format: DownloadRequest) => {
    setNotes([]);
    return attempt(async () => setNotes(await download(session, format)));
  };
  const getSolution = (format: "svg" | "html") => {
    const choice = session.run?.choice(session.options.takeApart);
    return choice ? get({ format, ...choice }) : setNotes(["Solve the puzzle first: these show a solution."]);
  };
  return (
    <>
      <h3>The puzzle</h3>
      <div class="row">
        <Button onClick={() => get({ format: "toml" })}>Puzzle file (.toml)</Button>
        <Button onClick={() => get({ format: "xmpuzzle" })}>BurrTools (.xmpuzzle)</Button>
      </div>
      <h3>Instructions for the chosen solution</h3>
      <div class="row">
        <Button onClick={() => getSolution("svg")}>Sheet (.svg)</Button>
        <Button onClick={() => getSolution("html")}>Page with 3D view (.html)</Button>
      </div>
      <h3>Pieces to print in 3D</h3>
      <div class="row">
        <label class="field number">
          <span>Cube side, mm</span>
          <input
            type="number"
            min={1}
            step="any"
            value={unit}
            onInput={(event) => setUnit(event.currentTarget.value)}
          />
        </label>
        <Button onClick={() => get({ format: "stl", unit: Number(unit) })}>STL</Button>
        <Button onClick={() => get({ format: "3mf", unit: Number(unit) })}>3MF</Button>
      </div>
      {alert}
      <div aria-live="polite">
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </>
  );
}

function Shortcuts() {
  return (
    <table>
      {SHORTCUTS.map(([keys, action]) => (
        <tr key={keys}>
          <th scope="row">{keys}</th>
          <td>{action}</td>
        </tr>
      ))}
    </table>
  );
}

interface DialogProps {
  opener: string;
  title: string;
  shortcut?: string;
  class?: string;
  children: ComponentChildren;
}

function Dialog({ opener, title, children, ...button }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <Button {...button} onClick={() => dialog.current?.showModal()}>
        {opener}
      </Button>
      <dialog ref={dialog} aria-label={title}>
        <div class="row spread">
          <h2>{title}</h2>
          <Button class="quiet" label="Close" onClick={() => dialog.current?.close()}>
            ×
          </Button>
        </div>
        {children}
      </dialog>
    </>
  );
}
