// The built-in puzzles, and a search that takes them as people write them.
import { useEffect, useState } from "preact/hooks";
import type { Preview } from "../api";
import { Button } from "../controls";
import type { Session } from "../session";
import { Pictures } from "../thumbnail";

/** Shown until the user searches or asks for all. */
const BEST_KNOWN = ["soma", "antique-burr", "bedlam", "tetris-cube", "pentominoes-6x10", "bills-baffling-burr"];

/** Without case, accents or apostrophes. The sides of a box may come in any order, and with or without spaces. */
function wordsOf(text: string): string[] {
  const plain = text.normalize("NFD").replace(/[\p{M}'’]/gu, "");
  const box = (sides: string) => (sides.match(/\d+/g) ?? []).sort().join("x");
  return (
    plain
      .toLowerCase()
      .replace(/\d+(\s*[x×]\s*\d+)+/g, box)
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

function matches({ name, title, designer, burr, target }: Preview, wanted: string[]): boolean {
  const sides = [0, 1, 2].map((axis) => new Set(target.map((cell) => cell[axis])).size);
  const isBox = sides.reduce((volume, side) => volume * side) === target.length;
  const kind = burr ? "6 six piece burr sticks" : isBox ? sides.filter((side) => side > 1).join("x") : "";
  const words = wordsOf(`${name} ${title} ${designer} ${kind} puzzle`);
  return wanted.every((part) => words.some((word) => word.includes(part) || `${word}s` === part));
}

export function Catalogue({ session }: { session: Session }) {
  const [entries, setEntries] = useState<Preview[]>([]);
  const [wanted, setWanted] = useState<string[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  useEffect(() => void session.attempt(session.backend.catalogue().then(setEntries)), []);
  const isShort = wanted.length === 0 && !showsAll;
  const shown = isShort
    ? BEST_KNOWN.flatMap((name) => entries.filter((entry) => entry.name === name))
    : entries.filter((entry) => matches(entry, wanted));
  return (
    <section>
      <div class="row spread">
        <h2>Known puzzles</h2>
        <input
          type="search"
          aria-label="Search the catalogue"
          placeholder="Search"
          onInput={(event) => setWanted(wordsOf(event.currentTarget.value))}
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
            {preview.designer !== "unknown" && <small>{preview.designer}</small>}
          </Button>
        ))}
      </div>
      {entries.length > 0 && shown.length === 0 && <p>No puzzle matches.</p>}
      {entries.length > 0 && isShort && (
        <div>
          <Button onClick={() => setShowsAll(true)}>Show all {entries.length}</Button>
        </div>
      )}
    </section>
  );
}
