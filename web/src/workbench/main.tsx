// The script of the workbench.
import { render } from "preact";
import { element } from "../dom";
import { App } from "./app";
import { dropSecondClick } from "./controls";
import editor from "./editor/editor.css";
import { onKey } from "./keys";
import layout from "./layout.css";
import { receive } from "./receive";
import { server } from "./server";
import { Session } from "./session";
import theme from "./theme.css";

const session = new Session(server);

for (const gesture of ["pointerdown", "keydown", "input"]) addEventListener(gesture, () => session.noteGesture(), true);
addEventListener("click", dropSecondClick, true);
addEventListener("keydown", onKey);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(session, event, event.dataTransfer));
addEventListener("paste", (event) => receive(session, event, event.clipboardData));
addEventListener("beforeunload", (event) => session.pending > 0 && event.preventDefault());
// Another window or program may have changed the puzzle meanwhile.
addEventListener("focus", () => session.attempt(session.refresh()));
// The fragment is the token, so a new one is a new server.
addEventListener("hashchange", () => location.reload());

document.head.append(element("style", {}, theme, layout, editor));
session
  .start()
  .catch((fault) => session.tell([], fault))
  .then(() => render(<App session={session} />, document.body));
