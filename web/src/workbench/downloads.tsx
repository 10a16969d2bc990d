// The dialog that offers the files.
import { useState } from "preact/hooks";
import type { DownloadRequest } from "./api";
import { Button, useAttempt } from "./controls";
import { download } from "./saving";
import type { Session } from "./session";

export function Downloads({ session }: { session: Session }) {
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
