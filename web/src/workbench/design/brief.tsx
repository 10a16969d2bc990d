// What a new design must be like.
import { useRef, useState } from "preact/hooks";
import type { BriefRequest, View } from "../api";
import { Button, Check, Field, NumberField, OptionalField } from "../controls";
import { recall, remember } from "../memory";
import { titleOf } from "../sidebar";

const USUAL: BriefRequest = {
  target: "5x5x5",
  pieces: 4,
  holes: null,
  level: null,
  solutions: 1,
  sizes: [null, null],
  kept: [],
  boards: false,
  notchable: false,
  millable: false,
  printable: false,
  seed: 1,
};

export function BriefForm({ view, start }: { view: View; start: (brief: BriefRequest) => unknown }) {
  const [brief, show] = useState<BriefRequest>({ ...USUAL, ...recall<BriefRequest>("brief"), kept: [] });
  // A field that is left for the button commits before the page is drawn again.
  const latest = useRef(brief);
  const form = useRef<HTMLDivElement>(null);
  const set =
    <Key extends keyof BriefRequest>(key: Key) =>
    (value: BriefRequest[Key]) => {
      latest.current = { ...latest.current, [key]: value };
      remember("brief", latest.current);
      show(latest.current);
    };
  const keep = (piece: number) => (isKept: boolean) => {
    set("kept")([...brief.kept.filter((other) => other !== piece), ...(isKept ? [piece] : [])]);
    // A piece such as a frame belongs to its own target.
    if (isKept) set("target")("");
  };
  const begin = () => {
    const refused = form.current?.querySelector("[role=alert]");
    if (refused) refused.parentElement?.querySelector("input")?.focus();
    else start(latest.current);
  };
  const [fewest, most] = brief.sizes;
  return (
    <div class="brief" ref={form}>
      <div class="row">
        <Field label="Shape to cut" placeholder="this puzzle's target" value={brief.target} commit={set("target")} />
        <NumberField label="Pieces" value={brief.pieces} commit={set("pieces")} />
        <OptionalField label="Holes" placeholder="auto" value={brief.holes} commit={set("holes")} />
        <OptionalField label="Level" placeholder="top" value={brief.level} commit={set("level")} />
      </div>
      <small>
        A box such as 4x4x4, or burr6, boards6 or eighteen8. Leave it empty for the target that you drew. A solid box
        gets one hidden hole unless you say otherwise. Without a level, it goes on until you stop it.
      </small>
      <details>
        <summary>More options</summary>
        <div class="row">
          <NumberField label="Solutions" value={brief.solutions} commit={set("solutions")} />
          <OptionalField
            label="Fewest cubes"
            placeholder="auto"
            value={fewest}
            commit={(it) => set("sizes")([it, most])}
          />
          <OptionalField
            label="Most cubes"
            placeholder="auto"
            value={most}
            commit={(it) => set("sizes")([fewest, it])}
          />
          <NumberField label="Seed" value={brief.seed} commit={set("seed")} />
        </div>
        <div class="row">
          <Check label="Boards, for a six-piece burr" value={brief.boards} commit={set("boards")} />
          <Check label="Notchable" value={brief.notchable} commit={set("notchable")} />
          <Check label="Millable" value={brief.millable} commit={set("millable")} />
          <Check label="Prints without support" value={brief.printable} commit={set("printable")} />
        </div>
        <div class="row">
          {view.pieces.map((piece, at) => (
            <Check key={at} label={`Keep ${titleOf(piece)}`} value={brief.kept.includes(at)} commit={keep(at)} />
          ))}
        </div>
      </details>
      <div class="row">
        <Button class="primary" onClick={begin}>
          Invent
        </Button>
      </div>
    </div>
  );
}
