// The script of the workbench.
import { render } from "preact";
import { element } from "../dom";
import { App } from "./app";
import editor from "./editor/editor.css";
import { isTyping, onKey } from "./keys";
import layout from "./layout.css";
import { server } from "./server";
import { Session } from "./session";
import theme from "./theme.css";

const session = new Session(server);

function receive(event: Event, data: DataTransfer | null): void {
  // Text that is pasted in the editor by a slip should not replace the puzzle.
  const text = session.screen === "start" && !isTyping(event) && data?.getData("text/plain");
  const file = data?.files[0] ?? (text ? new Blob([text]) : undefined);
  if (!file) return;
  event.preventDefault();
  session.attempt(session.open(file));
}

addEventListener("keydown", onKey);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("beforeunload", (event) => session.pending > 0 && event.preventDefault());
// Another window may have changed the puzzle meanwhile.
addEventListener("focus", () => session.attempt(session.call({ call: "view" })));
// The fragment is the token, so a new one is a new server.
addEventListener("hashchange", () => location.reload());

document.head.append(element("style", {}, theme, layout, editor));
session
  .start()
  .catch((fault) => session.tell([], fault))
  .then(() => render(<App session={session} />, document.body));
