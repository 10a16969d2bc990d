// The list of unsaved work.
import { useEffect, useState } from "preact/hooks";
import type { DraftView } from "../api";
import { Button, useAttempt } from "../controls";
import type { Session } from "../session";
import { Pictures } from "../thumbnail";

export function Drafts({ session }: { session: Session }) {
  const [alert, attempt, hasFailed] = useAttempt();
  const [drafts, setDrafts] = useState<DraftView[]>();
  const load = async () => setDrafts(await session.asSeen(() => session.backend.drafts()));
  useEffect(() => {
    const reload = () => void attempt(load);
    reload();
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, []);
  // A refusal may mean that the list is out of date.
  const act = (action: () => Promise<unknown>) => attempt(() => action().finally(load));
  const discard = async (draft: DraftView) => {
    const text = "Its unsaved changes will be gone for good.";
    if (await session.ask({ title: `Discard “${titleOf(draft)}”?`, text, yes: "Discard it" }))
      await session.discard(draft.name);
  };
  const isNewcomer = !session.view && !hasFailed && !drafts?.length;
  return (
    <section aria-label="Drafts" hidden={isNewcomer}>
      <h2>Drafts</h2>
      <small>
        {session.backend.address
          ? "Your work is kept in this browser until you discard it."
          : "Unsaved work is kept here until you save it to its file or discard it."}
        {drafts?.length === 0 && " You have none."}
      </small>
      {alert}
      <ul class="drafts">
        {drafts?.map((draft) => (
          <li key={draft.name}>
            <Button
              once
              disabled={draft.fault !== null}
              onClick={() => act(() => session.open({ call: "resume", draft: draft.name }))}
            >
              {!draft.fault && <Pictures preview={draft} />}
              <strong>{titleOf(draft)}</strong>
              {draft.path && <small title={draft.path}>{shorten(draft.path)}</small>}
              <small>{draft.time === null ? "Not stored yet" : WHEN.format(draft.time)}</small>
              {draft.canRedo && <small>Redo has more changes</small>}
            </Button>
            {draft.fault && <small class="bad">{draft.fault}</small>}
            <Button once class="quiet" label={`Discard ${titleOf(draft)}`} onClick={() => act(() => discard(draft))}>
              Discard
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

const parts = (path: string) => path.split(/[/\\]/);

/** The file and its folder, which tell it from most others. */
const shorten = (path: string) => parts(path).slice(-2).join("/");

function titleOf({ title, path, fault }: DraftView): string {
  return title || parts(path).pop() || (fault ? "Unreadable draft" : "Untitled puzzle");
}
