// Starts the page, on either backend.
import { render } from "preact";
import { element } from "../dom";
import { App } from "./app";
import type { Backend } from "./backend";
import { dropSecondClick } from "./controls";
import design from "./design/design.css";
import editor from "./editor/editor.css";
import explorer from "./explorer/explorer.css";
import frame from "./frame.css";
import guide from "./guide/guide.css";
import { onKey } from "./keys";
import { receive } from "./receive";
import { Session } from "./session";
import solver from "./solver/solver.css";
import start from "./start/start.css";
import theme from "./theme.css";

/** `prepare` comes before the first drawing. */
export async function showWorkbench(backend: Backend, prepare?: (session: Session) => Promise<void>): Promise<void> {
  const session = new Session(backend);
  for (const gesture of ["pointerdown", "keydown", "input"])
    addEventListener(gesture, () => session.noteGesture(), true);
  addEventListener("click", dropSecondClick, true);
  addEventListener("keydown", onKey);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(session, event, event.dataTransfer));
  addEventListener("paste", (event) => receive(session, event, event.clipboardData));
  addEventListener("beforeunload", (event) => session.isAtRisk && event.preventDefault());
  // Another window or program may have changed the puzzle meanwhile.
  addEventListener("focus", () => session.attempt(session.refresh()));
  // A new entry has no state. It is a link, which is not the page's own step.
  addEventListener("popstate", ({ state }) => state && session.attempt(session.returnTo(state)));

  await session.attempt(session.start());
  await prepare?.(session);
  document.head.append(element("style", {}, theme, frame, start, guide, editor, solver, explorer, design));
  document.body.replaceChildren();
  render(<App session={session} />, document.body);
}
