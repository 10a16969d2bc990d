// The frame of the page, and the choice of what fills it.
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Alert, Button } from "./controls";
import { PiecePanel } from "./editor/piece";
import { RulesPanel } from "./editor/rules";
import { TargetPanel } from "./editor/target";
import { Header } from "./header";
import { useObservable } from "./observable";
import type { EditorProps, Session } from "./session";
import { Sidebar } from "./sidebar";
import { SolvePanel } from "./solver/solve";
import { Start } from "./start";

export function App({ session }: { session: Session }) {
  useObservable(session);
  const view = session.screen === "start" ? null : session.view;
  useEffect(() => {
    document.title = view?.name ? `${view.name} · polyburr` : "polyburr";
  }, [view?.name]);
  return (
    <>
      <Header session={session} view={view} />
      <Notices session={session} />
      {session.question && <Asking question={session.question} />}
      {view ? (
        <div class="editor">
          <Sidebar session={session} view={view} />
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

function Panel({ session, view }: EditorProps) {
  const { screen } = session;
  const piece = typeof screen === "number" && view.pieces[screen];
  if (piece) return <PiecePanel key={screen} session={session} view={view} at={screen} piece={piece} />;
  if (screen === "solve") return <SolvePanel session={session} view={view} />;
  if (screen === "rules") return <RulesPanel session={session} view={view} />;
  return <TargetPanel session={session} view={view} />;
}

function Asking({ question: { title, text, items, yes, answer } }: { question: NonNullable<Session["question"]> }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={({ currentTarget }) => answer(currentTarget.returnValue === "yes")}
    >
      <h2>{title}</h2>
      <p>{text}</p>
      {items && (
        <ul>
          {items.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      )}
      <div class="row answers">
        <Button once onClick={() => dialog.current?.close()}>
          Cancel
        </Button>
        <Button once class="primary" onClick={() => dialog.current?.close("yes")}>
          {yes}
        </Button>
      </div>
    </dialog>
  );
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
