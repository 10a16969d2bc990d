// The three ways in: your own pieces, a file, or the catalogue.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Preview } from "./api";
import { Button, useAttempt } from "./controls";
import type { Session } from "./session";
import { Thumbnail, WOOD } from "./thumbnail";

export function Start({ session }: { session: Session }) {
  const begin = (target: string) => session.attempt(session.open({ call: "new", target }));
  return (
    <main class="start">
      <h1>From a pile of pieces to instructions</h1>
      {session.view && (
        <p>
          <Button onClick={() => session.go(0)}>Back to {session.view.name || "your puzzle"}</Button>{" "}
          <small>If you turn to another, Undo brings it back.</small>
        </p>
      )}
      <div class="ways">
        <section class="card">
          <h2>Enter my own pieces</h2>
          <p>Click them in cube by cube. What should they make?</p>
          <div class="row">
            <Button class="primary" onClick={() => begin("burr6")}>
              A six-piece burr
            </Button>
            <Button class="primary" onClick={() => begin("3x3x3")}>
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
  const read = (file?: Blob) => file && attempt(() => session.open(file));
  const onChoice = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) =>
    read(input.files?.[0])?.then(() => Object.assign(input, { value: "" }));
  return (
    <section class="card">
      <h2>Open a file</h2>
      <p>Drop or paste it anywhere: a puzzle file, a BurrTools file, or pieces typed as text.</p>
      <textarea
        aria-label="Puzzle text"
        placeholder="1, 120, 3328, 3322, 3328, 3305"
        rows={2}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <Button onClick={() => chooser.current?.click()}>Choose a file</Button>
        <Button disabled={!text.trim()} onClick={() => read(new Blob([text]))}>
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
  useEffect(() => session.attempt(session.backend.catalogue().then(setEntries)), []);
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
        {shown.map(({ name, title, designer, target, pieces }) => (
          <Button key={name} onClick={() => session.attempt(session.open({ call: "open", name }))}>
            <span class="pictures">
              <Thumbnail cells={target} colour={WOOD} size={72} />
              <span>
                {pieces.slice(0, 6).map(([colour, cells]) => (
                  <Thumbnail key={colour} cells={cells} colour={colour} size={32} />
                ))}
              </span>
            </span>
            <strong>{title}</strong>
            <small>{designer}</small>
          </Button>
        ))}
      </div>
      {entries.length > 0 && shown.length === 0 && <p>No puzzle matches.</p>}
    </section>
  );
}
