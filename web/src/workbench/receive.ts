// Files and text that are dropped or pasted on the page.
import { Fault } from "./backend";
import { isTyping } from "./keys";
import { followLink, isLink } from "./link";
import type { Session } from "./session";

export function receive(session: Session, event: Event, data: DataTransfer | null): void {
  const files = [...(data?.files ?? [])];
  const text = isTyping(event) ? "" : data?.getData("text/plain");
  if (!data || (files.length === 0 && !text)) return;
  event.preventDefault();
  // The browser tells this only during the event.
  const hasFolder = [...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
  const open = async () => {
    if (hasFolder) throw new Fault("that is a folder", "drop one puzzle file from inside it");
    if (files.length > 1) throw new Fault(`those are ${files.length} files, so none was opened`, "drop one at a time");
    if (files[0]) await session.open(files[0]);
    else if (text && (await isMeant(session))) await openText(session, text);
  };
  void session.attempt(open());
}

export function openText(session: Session, text: string): Promise<void> {
  return isLink(text) ? followLink(session, text) : session.open(new Blob([text]));
}

/** In the editor a paste may be a slip of the finger. */
async function isMeant(session: Session): Promise<boolean> {
  const text = "Any unsaved work on this one stays under Drafts.";
  return session.screen === "start" || session.ask({ title: "Open the text as another puzzle?", text, yes: "Open it" });
}
