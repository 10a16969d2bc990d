// Solving and counting: the buttons, the progress, and the chosen solution in 3D.
import { useLayoutEffect, useState } from "preact/hooks";
import { element } from "../../dom";
import { Player } from "../../viewer/player";
import type { Scene } from "../../viewer/scene";
import type { SearchGoal, SolutionChoice } from "../api";
import { Alert, Button, Check, Holder, lazy3d, useAttempt } from "../controls";
import { useObservable } from "../observable";
import type { EditorProps, Session } from "../session";
import { SolutionList } from "./list";
import { RepairChoices, Repairs } from "./repairs";
import type { SearchRun } from "./run";

const host = element("div");
const thePlayer = lazy3d(() => new Player(host));

export function SolvePanel({ session, view }: EditorProps) {
  const { run, options } = session;
  useObservable(run);
  const [alert, attempt] = useAttempt();
  const search = (goal: SearchGoal) => () => attempt(() => session.search(goal));
  const choice = run?.choice(options.takeApart);
  return (
    <>
      <div class="row spread">
        <h2>Solutions</h2>
        <div class="row">
          <Button onClick={search("one")}>Find one</Button>
          <Button onClick={search("all")}>Find all</Button>
          <Button onClick={search("count")}>Count</Button>
          <Button shortcut="Escape" disabled={!run?.isRunning} onClick={() => attempt(() => session.stop())}>
            Stop
          </Button>
        </div>
      </div>
      <div class="row options">
        <Check
          label="Check that it comes apart"
          value={options.disassemble}
          commit={(disassemble) => session.set({ disassemble })}
        />
        <Check label="Hints only" value={options.hints} commit={(hints) => session.set({ hints })} />
        <Check label="Show taking apart" value={options.takeApart} commit={(takeApart) => session.set({ takeApart })} />
      </div>
      {alert}
      {run ? (
        <Outcome session={session} view={view} run={run} />
      ) : (
        <p>Find one solution, list them all, or count them. To be told one step at a time, tick Hints only first.</p>
      )}
      {run?.request.goal === "explain" && <RepairChoices session={session} view={view} run={run} />}
      <Repairs session={session} view={view} />
      {run && choice && (
        <div class="results">
          <Playback session={session} choice={choice} />
          {run.request.goal === "all" && <SolutionList key={choice.search} run={run} />}
        </div>
      )}
    </>
  );
}

function Outcome({ session, view, run }: EditorProps & { run: SearchRun }) {
  const { ending, progress, fault } = run;
  if (fault) return <Alert fault={fault} />;
  if (!ending) {
    return (
      <div class="outcome">
        <span>{progress?.text ?? "Searching…"}</span>
        {progress?.share ? (
          <progress key="known" aria-label="Progress" value={progress.share} />
        ) : (
          <progress aria-label="Progress" />
        )}
      </div>
    );
  }
  const level = run.request.goal === "one" && run.rows[0]?.level;
  return (
    <div class="outcome" aria-live="polite">
      <span>
        {ending.text} {level && `Level ${level}.`}
      </span>
      {ending.table && <pre>{ending.table}</pre>}
      {ending.unsolvable && (
        <div>
          <Button once class="primary" onClick={() => session.attempt(session.search("explain"))}>
            Find the slip
          </Button>{" "}
          <small>
            {view.pieces.some((piece) => piece.placed)
              ? "A piece in place may have to come out again."
              : "Nearly always a piece was entered wrongly, or is missing."}
          </small>
        </div>
      )}
    </div>
  );
}

function Playback({ session, choice }: { session: Session; choice: SolutionChoice }) {
  const [alert, attempt] = useAttempt();
  const [scene, setScene] = useState<Scene>();
  const [player, { hints }] = [thePlayer(), session.options];
  useLayoutEffect(() => {
    let isWanted = true;
    void attempt(async () => {
      const scene = await session.backend.scene(choice);
      if (!isWanted) return;
      player?.show(scene, hints);
      setScene(scene);
    });
    return () => {
      isWanted = false;
      player?.seek(0);
    };
  }, [choice.search, choice.solution, choice.takeApart, hints]);
  return (
    <div>
      {alert}
      {scene && player && <Holder class="playback" element={host} />}
      {scene && !player && <Steps key={scene} scene={scene} hints={hints} />}
    </div>
  );
}

/** For a browser without WebGL. */
function Steps({ scene, hints }: { scene: Scene; hints: boolean }) {
  const [shown, setShown] = useState(hints ? 0 : scene.steps.length);
  return (
    <>
      <p>This browser cannot show the 3D view. The sheet under Download has a picture of each step.</p>
      <ol>
        {scene.steps.slice(0, shown).map((step, at) => (
          <li key={at}>{step.caption}</li>
        ))}
      </ol>
      {shown < scene.steps.length && <Button onClick={() => setShown(shown + 1)}>Next hint</Button>}
    </>
  );
}
