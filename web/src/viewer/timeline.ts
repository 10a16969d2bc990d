// Where the pieces are at a moment. Time counts steps: step n runs up to time n, and 0 shows the whole puzzle.
import { MathUtils, Vector3 } from "three";
import type { Scene } from "./scene";

export interface Pose {
  offset: Vector3;
  dimmed: boolean;
}

/** The share of a step for which everything waits, so that a new piece is seen before it moves. */
const PAUSE = 0.2;

/** One for each piece; none for a piece that is not in hand. */
export function posesAt(scene: Scene, time: number): (Pose | undefined)[] {
  const number = Math.ceil(time);
  const step = scene.steps[number - 1];
  if (!step) return scene.pieces.map(() => ({ offset: new Vector3(), dimmed: false }));

  const share = MathUtils.smoothstep(time - (number - 1), PAUSE, 1);
  const isFinished = time === scene.steps.length && step.pieces.length === scene.pieces.length;
  const poses: (Pose | undefined)[] = scene.pieces.map(() => undefined);
  for (const { index, moves, from, to } of step.pieces) {
    poses[index] = { offset: new Vector3(...from).lerp(new Vector3(...to), share), dimmed: !moves && !isFinished };
  }
  return poses;
}

/**
 * How far to shrink the picture, given how far some poses need it. Each step has one scale, at which its pieces show
 * from start to end. That changes while they wait, and as the last of them goes in.
 */
export function scaleAt(scene: Scene, time: number, scaleFor: (poses: (Pose | undefined)[]) => number): number {
  const at = (time: number) => scaleFor(posesAt(scene, time));
  const during = (number: number) => (number > 0 ? Math.min(at(number - 1 + PAUSE), at(number)) : at(0));
  const number = Math.ceil(time);
  const share = time - (number - 1);
  const wanted = number === scene.steps.length ? at(time) : during(number);
  return MathUtils.lerp(during(number - 1), wanted, MathUtils.smoothstep(share, 0, PAUSE));
}

/** Runs time towards a goal, at a pace that a person can follow. */
export class Clock {
  time = 0;
  goal = 0;
  secondsPerStep = 1.4;
  #frame = 0;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isRunning(): boolean {
    return this.time !== this.goal;
  }

  jumpTo(time: number): void {
    this.time = time;
    this.runTo(time);
  }

  runTo(goal: number): void {
    cancelAnimationFrame(this.#frame);
    this.goal = goal;
    this.#advance(0, performance.now());
  }

  #advance(seconds: number, now: number): void {
    // A slow frame, or a tab that was hidden, must not skip a step.
    const stride = MathUtils.clamp(seconds / this.secondsPerStep, 0, 0.34);
    const left = this.goal - this.time;
    this.time = Math.abs(left) <= stride ? this.goal : this.time + Math.sign(left) * stride;
    if (this.isRunning) this.#frame = requestAnimationFrame((next) => this.#advance((next - now) / 1000, next));
    this.#onChange();
  }
}
