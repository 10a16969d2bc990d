// The dialog that gives a link to the puzzle.
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Check, useAttempt } from "./controls";
import { makeLink } from "./link";
import type { Session } from "./session";
import { assemblyOf } from "./solver/run";

export function Share({ session, address }: { session: Session; address: URL }) {
  const [alert, attempt] = useAttempt();
  const choice = session.run?.ending?.unsolvable ? undefined : session.run?.choice(false);
  const [hasSolution, setHasSolution] = useState(true);
  const [made, setMade] = useState<{ link: string; losses: string[] }>();
  const [isCopied, setIsCopied] = useState(false);
  useLayoutEffect(() => {
    setMade(undefined);
    setIsCopied(false);
    void attempt(() =>
      session.asSeen(async (seen) => {
        const shared = await session.backend.share(seen);
        const assembly = choice && hasSolution ? assemblyOf(await session.backend.scene(choice)) : undefined;
        setMade({ link: await makeLink(address, shared, assembly), losses: shared.losses });
      }),
    );
  }, [hasSolution]);
  const copy = (link: string) => attempt(() => navigator.clipboard.writeText(link).then(() => setIsCopied(true)));
  return (
    <>
      <p>The whole puzzle is in the link itself. Nothing is uploaded.</p>
      {choice && <Check label="With the solution on the screen" value={hasSolution} commit={setHasSolution} />}
      {alert}
      {made && (
        <>
          <input readOnly aria-label="Link" value={made.link} onFocus={(event) => event.currentTarget.select()} />
          {made.losses.length > 0 && <small>It leaves out: {made.losses.join(", ")}.</small>}
          <div class="row answers">
            {navigator.clipboard && <Button onClick={() => copy(made.link)}>{isCopied ? "Copied" : "Copy"}</Button>}
            {"share" in navigator && (
              <Button class="primary" onClick={() => navigator.share({ url: made.link }).catch(() => {})}>
                Send
              </Button>
            )}
          </div>
        </>
      )}
    </>
  );
}
