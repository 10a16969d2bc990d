// Slides the pieces of an assembly by hand. Only legal moves are offered, so it is also a way to play the puzzle.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Cell, Scene } from "../../viewer/scene";
import type { PositionView, SlideView, SolutionChoice } from "../api";
import { Alert, Button, Holder, lazy3d } from "../controls";
import type { Session } from "../session";
import { Handling } from "./handling";
import { begin, jumped, placeOn, slid, turned } from "./journey";
import { PositionMap } from "./map";

const theHandling = lazy3d(() => new Handling());

/** As the usual view has them. */
const WAYS: Record<string, string> = {
  "1,0,0": "right",
  "-1,0,0": "left",
  "0,1,0": "away",
  "0,-1,0": "towards you",
  "0,0,1": "up",
  "0,0,-1": "down",
};
/** The moves that are offered while no piece is chosen. */
const MOST_OFFERED = 12;

/** The answer to the last question, once it has come. */
function useAnswer<Answer>(ask: (() => Promise<Answer>) | false, key: string): { value?: Answer; fault?: unknown } {
  const [answer, setAnswer] = useState<{ key?: string; value?: Answer; fault?: unknown }>({});
  useEffect(() => {
    let isWanted = true;
    const keep = (result: typeof answer) => isWanted && setAnswer({ key, ...result });
    if (ask)
      ask().then(
        (value) => keep({ value }),
        (fault: unknown) => keep({ fault }),
      );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return answer.key === key ? answer : {};
}

export function Explorer({ session, choice }: { session: Session; choice: SolutionChoice }) {
  const { value: scene, fault } = useAnswer(() => session.backend.scene(choice), "");
  return scene ? <Pieces session={session} choice={choice} scene={scene} /> : <Alert fault={fault} />;
}

function Pieces({ session, choice, scene }: { session: Session; choice: SolutionChoice; scene: Scene }) {
  const [journey, setJourney] = useState(() => begin(scene.pieces.length));
  const [chosen, setChosen] = useState<number[]>([]);
  const { part, origin, waiting, moves, before } = journey;
  const [{ backend, options }, { search, solution }, handling] = [session, choice, theHandling()];
  const held = chosen.filter((piece) => part.some(([own]) => own === piece));
  const isLeft = part.length > 0;
  const here = useAnswer(
    isLeft && (() => backend.position({ search, solution, part }, held)),
    JSON.stringify([part, held]),
  );
  const wantsMap = isLeft && !options.hints;
  const map = useAnswer(
    wantsMap && (() => backend.map({ search, solution, part: origin })),
    String([wantsMap, origin]),
  ).value;

  const toggle = (piece: number) =>
    setChosen(held.includes(piece) ? held.filter((it) => it !== piece) : [...held, piece]);
  const slide = (slide: SlideView, cubes?: number) => setJourney(slid(journey, slide, cubes));
  const pushesOf = (piece: number) =>
    (held.includes(piece) ? here.value?.held : here.value?.pushes[part.findIndex(([own]) => own === piece)]) ?? [];
  useLayoutEffect(() => handling?.setPieces(scene.pieces), []);
  useLayoutEffect(() => {
    const offsets = new Map(part);
    handling?.show(
      scene.pieces.map((_, piece) => offsets.get(piece)),
      held,
    );
  }, [part, String(held)]);
  if (handling) {
    handling.hand = {
      tap: toggle,
      waysOf: (piece) => pushesOf(piece).map(({ direction }) => direction),
      push(piece: number, way: Cell) {
        const pushed = pushesOf(piece).find(({ direction }) => direction === way);
        // Until the next answer has come, nothing more is known to be legal.
        handling.hand = undefined;
        if (pushed) slide(pushed);
      },
    };
  }

  const words = ({ pieces, direction, distance }: SlideView) =>
    `${pieces.map((piece) => scene.pieces[piece]?.label).join(" ")} ${WAYS[String(direction)]}${distance === null ? " and out" : ""}`;
  const offered = held.length > 0 ? (here.value?.held ?? []) : lightest(here.value, part.length, scene);
  const [best] = here.value?.way ?? [];
  return (
    <div class="explorer">
      <div class="stage">
        {handling ? <Holder class="view" element={handling.canvas} /> : <p>This browser cannot show the 3D view.</p>}
        {handling && <Button onClick={() => handling.resetView()}>Reset view</Button>}
      </div>
      <p role="status">
        <strong>{`${moves} ${moves === 1 ? "move" : "moves"}.`}</strong>{" "}
        {isLeft ? here.value && !options.hints && outlook(here.value) : "All the pieces are apart."}
      </p>
      <Alert fault={here.fault} />
      <fieldset class="row slides" aria-label="Legal moves">
        {offered.slice(0, MOST_OFFERED).map((one) => (
          <Button key={words(one)} onClick={() => slide(one)}>
            {words(one)}
          </Button>
        ))}
        {offered.length > MOST_OFFERED && <small>Choose a piece to see its moves.</small>}
        {here.value && offered.length === 0 && (
          <small>{held.length > 0 ? "That cannot move." : "Nothing can move."}</small>
        )}
      </fieldset>
      <div class="row">
        <Button disabled={!before} onClick={() => setJourney(before ?? journey)}>
          Take back
        </Button>
        <Button disabled={!before} onClick={() => setJourney(begin(scene.pieces.length))}>
          Start again
        </Button>
        <Button disabled={!best} onClick={() => best && slide(best, best.distance ?? 1)}>
          Make the best move
        </Button>
        {waiting.length > 0 && <Button onClick={() => setJourney(turned(journey))}>Take up another part</Button>}
      </div>
      <fieldset class="row chips" aria-label="Pieces to push">
        {part.map(([piece]) => {
          const { label, colour, ink } = scene.pieces[piece] ?? {};
          return (
            <Button key={piece} label={`Piece ${label}`} pressed={held.includes(piece)} onClick={() => toggle(piece)}>
              <b style={{ background: colour, color: ink }}>{label}</b>
            </Button>
          );
        })}
      </fieldset>
      <small>
        Drag a piece to slide it, or the space around to turn the view. Choose several to push them together.
      </small>
      {map && <PositionMap map={map} here={placeOn(map, journey)} go={(to) => setJourney(jumped(journey, map, to))} />}
    </div>
  );
}

/** Each move once, told of the side with fewer cubes. */
function lightest(position: PositionView | undefined, pieces: number, scene: Scene): SlideView[] {
  const slides = new Map(
    position?.pushes.flat().map((slide) => [String([slide.pieces, "go", slide.direction]), slide]),
  );
  const isOppositeOf = (one: SlideView, other: SlideView) =>
    one.direction.every((step, axis) => step + (other.direction[axis] ?? 0) === 0) &&
    one.pieces.length + other.pieces.length === pieces &&
    !one.pieces.some((piece) => other.pieces.includes(piece));
  const cubes = (slide: SlideView) => slide.pieces.reduce((sum, at) => sum + (scene.pieces[at]?.cells.length ?? 0), 0);
  const sorted = [...slides.values()].sort((one, other) => cubes(one) - cubes(other));
  return sorted.filter((one, at) => !sorted.slice(0, at).some((other) => isOppositeOf(one, other)));
}

function outlook({ way, isLocked }: PositionView): string {
  if (isLocked) return "These pieces are locked: nothing comes out.";
  if (!way) return "The next separation is too far off to tell.";
  return way.length === 1
    ? "Something comes out with the next move."
    : `The next separation is ${way.length} moves away.`;
}
