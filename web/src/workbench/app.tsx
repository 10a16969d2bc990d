// The frame of the page, and the choice of what fills it.
import { useEffect } from "preact/hooks";
import { Alert, Button } from "./controls";
import { PiecePanel } from "./editor/piece";
import { RulesPanel } from "./editor/rules";
import { TargetPanel } from "./editor/target";
import { Header } from "./header";
import type { Open, Session } from "./session";
import { Shelf } from "./shelf";
import { SolvePanel } from "./solver/solve";
import { Start } from "./start";
import { useStore } from "./store";

export function App({ session }: { session: Session }) {
  useStore(session);
  const view = session.place === "start" ? null : session.view;
  useEffect(() => {
    document.title = view?.name ? `${view.name} · polyburr` : "polyburr";
  }, [view?.name]);
  return (
    <>
      <Header session={session} view={view} />
      <Notices session={session} />
      {view ? (
        <div class="bench">
          <Shelf session={session} view={view} />
          <main>
            <Panel key={view.problem} session={session} view={view} />
          </main>
        </div>
      ) : (
        <Start session={session} />
      )}
    </>
  );
}

function Panel({ session, view }: Open) {
  const { place } = session;
  const piece = typeof place === "number" && view.pieces[place];
  if (piece) return <PiecePanel key={place} session={session} view={view} at={place} piece={piece} />;
  if (place === "solve") return <SolvePanel session={session} view={view} />;
  if (place === "rules") return <RulesPanel session={session} view={view} />;
  return <TargetPanel session={session} view={view} />;
}

/** They float, so that nothing moves under the pointer when one comes or goes. */
function Notices({ session }: { session: Session }) {
  const { notes, fault, storage } = session;
  return (
    <div class="notices" aria-live="polite">
      {storage.risk && (
        <div class="notice">
          <Alert fault={`${storage.risk}. Save or download your work before you stop polyburr.`} />
        </div>
      )}
      {(notes.length > 0 || Boolean(fault)) && (
        <div class="notice">
          <div>
            <Alert fault={fault} />
            {notes.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </div>
          <Button class="quiet" label="Dismiss" onClick={() => session.tell([])}>
            ×
          </Button>
        </div>
      )}
    </div>
  );
}
