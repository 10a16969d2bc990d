// The ways in: unsaved work, your own pieces, a file, or the catalogue.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Preview } from "./api";
import { Button, useAttempt } from "./controls";
import { Drafts } from "./drafts";
import type { Session } from "./session";
import { Pictures } from "./thumbnail";
import { useKeptOverReload } from "./typed";

export function Start({ session }: { session: Session }) {
  const {
    view,
    storage: { file },
  } = session;
  const begin = (target: string) => session.attempt(session.open({ call: "new", target }));
  return (
    <main class="start">
      <h1>From a pile of pieces to instructions</h1>
      {(view || file) && (
        <div class="row">
          {view && (
            <Button once onClick={() => session.go(0)}>
              Back to {view.name || view.fileName || "your puzzle"}
            </Button>
          )}
          {file && !view?.isOpened && (
            <Button once onClick={() => session.attempt(session.open({ call: "openFile" }))}>
              Open {file}
            </Button>
          )}
        </div>
      )}
      <Drafts session={session} />
      <div class="ways">
        <section class="card">
          <h2>Enter my own pieces</h2>
          <p>Click them in cube by cube. What should they make?</p>
          <div class="row">
            <Button once class="primary" onClick={() => begin("burr6")}>
              A six-piece burr
            </Button>
            <Button once class="primary" onClick={() => begin("3x3x3")}>
              A cube, box or other shape
            </Button>
          </div>
          <small>A burr is six notched sticks that cross in three pairs.</small>
        </section>
        <FromFile session={session} />
      </div>
      <Catalogue session={session} />
    </main>
  );
}

function FromFile({ session }: { session: Session }) {
  const [alert, attempt] = useAttempt();
  const [text, setText] = useState("");
  const chooser = useRef<HTMLInputElement>(null);
  const typed = useRef<HTMLTextAreaElement>(null);
  useKeptOverReload(typed, "Puzzle text", "", setText);
  const read = (file?: Blob) => file && attempt(() => session.open(file));
  const onChoice = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) =>
    read(input.files?.[0])?.then(() => Object.assign(input, { value: "" }));
  return (
    <section class="card">
      <h2>Open a file</h2>
      <p>Drop or paste it anywhere: a puzzle file, a BurrTools file, or pieces typed as text.</p>
      <textarea
        ref={typed}
        aria-label="Puzzle text"
        placeholder="1, 120, 3328, 3322, 3328, 3305"
        rows={2}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <Button onClick={() => chooser.current?.click()}>Choose a file</Button>
        <Button once disabled={!text.trim()} onClick={() => read(new Blob([text]))}>
          Read this text
        </Button>
      </div>
      <input type="file" hidden ref={chooser} onChange={onChoice} />
      {alert}
    </section>
  );
}

function Catalogue({ session }: { session: Session }) {
  const [entries, setEntries] = useState<Preview[]>([]);
  const [wanted, setWanted] = useState("");
  useEffect(() => void session.attempt(session.backend.catalogue().then(setEntries)), []);
  const shown = entries.filter(({ name, title, designer }) =>
    `${name} ${title} ${designer}`.toLowerCase().includes(wanted),
  );
  return (
    <section>
      <div class="row spread">
        <h2>Choose from the catalogue</h2>
        <input
          type="search"
          aria-label="Search the catalogue"
          placeholder="Search"
          onInput={(event) => setWanted(event.currentTarget.value.trim().toLowerCase())}
        />
      </div>
      <div class="catalogue">
        {shown.map((preview) => (
          <Button
            once
            key={preview.name}
            onClick={() => session.attempt(session.open({ call: "open", name: preview.name }))}
          >
            <Pictures preview={preview} />
            <strong>{preview.title}</strong>
            <small>{preview.designer}</small>
          </Button>
        ))}
      </div>
      {entries.length > 0 && shown.length === 0 && <p>No puzzle matches.</p>}
    </section>
  );
}
