// The bar at the top: undo, and files. On a phone the files are in a menu.
import { useEffect, useState } from "preact/hooks";
import type { View } from "./api";
import { Button } from "./controls";
import { Dialog } from "./dialog";
import { Downloads } from "./downloads";
import { Icon, Logo } from "./icons";
import { SHORTCUTS } from "./keys";
import { save, savesToFile } from "./saving";
import type { EditorProps, Session } from "./session";
import { Share } from "./share";

export function Header({ session, view }: { session: Session; view: View | null }) {
  const retrace = (way: "undo" | "redo") => session.attempt(session.retrace(way));
  return (
    <header class={view ? "titled" : undefined}>
      <Button once class="quiet brand" label="polyburr: start page" onClick={() => session.go("start")}>
        <Logo />
        <span>polyburr</span>
      </Button>
      {view && (
        <>
          <h1>{view.name || view.fileName || "Untitled puzzle"}</h1>
          <Button
            class="quiet sign"
            label="Undo"
            shortcut="Control+Z"
            disabled={!view.canUndo}
            onClick={() => retrace("undo")}
          >
            <Icon name="undo" />
          </Button>
          <Button
            class="quiet sign"
            label="Redo"
            shortcut="Control+Y"
            disabled={!view.canRedo}
            onClick={() => retrace("redo")}
          >
            <Icon name="redo" />
          </Button>
          <Menu session={session} view={view} />
        </>
      )}
    </header>
  );
}

function Menu({ session, view }: EditorProps) {
  const [isOpen, setIsOpen] = useState(false);
  const [dialog, setDialog] = useState<"Download" | "Share" | "Keyboard shortcuts">();
  const { address } = session.backend;
  useEffect(() => {
    const close = () => setIsOpen(false);
    if (isOpen) addEventListener("click", close);
    return () => removeEventListener("click", close);
  }, [isOpen]);
  return (
    <>
      <Button class="quiet sign opener" label="Menu" pressed={isOpen} onClick={() => setIsOpen(!isOpen)}>
        <Icon name="menu" />
      </Button>
      <div class={isOpen ? "menu open" : "menu"}>
        <Button once shortcut="Control+S" onClick={() => session.attempt(save(session, view))}>
          {savesToFile(session, view) && view.isSaved ? "Saved" : "Save"}
        </Button>
        <Button onClick={() => setDialog("Download")}>Download</Button>
        {address && <Button onClick={() => setDialog("Share")}>Share</Button>}
        <Button once onClick={() => session.go("start")}>
          Drafts
        </Button>
        <Button class="keys" shortcut="?" onClick={() => setDialog("Keyboard shortcuts")}>
          Keys
        </Button>
      </div>
      {dialog && (
        <Dialog title={dialog} onClose={() => setDialog(undefined)}>
          {dialog === "Download" && <Downloads session={session} />}
          {dialog === "Share" && address && <Share session={session} address={address} />}
          {dialog === "Keyboard shortcuts" && <Shortcuts />}
        </Dialog>
      )}
    </>
  );
}

function Shortcuts() {
  return (
    <table>
      {SHORTCUTS.map(([keys, action]) => (
        <tr key={keys}>
          <th scope="row">{keys}</th>
          <td>{action}</td>
        </tr>
      ))}
    </table>
  );
}
