// The pieces of a solution in a viewport. It knows nothing of steps.
import { Box3, Group, Sphere, Vector3 } from "three";
import type { ScenePiece } from "./scene";
import { Solid } from "./solid";
import type { Pose } from "./timeline";
import { Viewport } from "./viewport";

export type Visibility = "shown" | "ghost" | "hidden";

/** How much wider the view is than the finished puzzle, to leave room for pieces on their way. */
const ROOM = 1.55;
/** How far the outermost piece flies in an explosion, in radii of the puzzle. */
const BLAST = 1.5;

export class Stage {
  readonly #viewport = new Viewport();
  readonly canvas = this.#viewport.canvas;
  readonly #puzzle = new Group();
  readonly #whole = new Sphere();
  #solids: Solid[] = [];

  /** Throws if the browser has no WebGL. Whoever holds the canvas gives it its size. */
  constructor() {
    this.#viewport.world.add(this.#puzzle);
  }

  /** Replaces the pieces and leaves the camera where it is. */
  setPieces(pieces: readonly ScenePiece[]): void {
    for (const solid of this.#solids) solid.release();
    this.#solids = pieces.map((piece) => new Solid(piece));
    this.#puzzle.clear();
    const bounds = new Box3();
    for (const solid of this.#solids) {
      this.#puzzle.add(solid);
      bounds.union(solid.bounds);
    }
    bounds.getBoundingSphere(this.#whole);
    this.#viewport.redraw();
  }

  /** Puts each piece at its pose, or away if it has none. `explosion` runs from 0 to 1. */
  arrange(poses: readonly (Pose | undefined)[], visibility: readonly Visibility[], explosion: number): void {
    const { center, radius } = this.#whole;
    const outward = (solid: Solid) => solid.bounds.getCenter(new Vector3()).sub(center);
    const farthest = this.#solids.reduce((most, solid) => Math.max(most, outward(solid).length()), 0.5);
    this.#solids.forEach((solid, at) => {
      const pose = poses[at];
      solid.visible = pose !== undefined && visibility[at] !== "hidden";
      if (!pose) return;
      solid.position.copy(pose.offset).sub(center);
      solid.position.addScaledVector(outward(solid), (explosion * BLAST * radius) / farthest);
      solid.setLook(pose.dimmed, visibility[at] === "ghost");
    });
    this.#puzzle.scale.setScalar(1 / (1 + 0.5 * explosion));
    this.#viewport.redraw();
  }

  resetView(): void {
    this.#viewport.fit(ROOM * this.#whole.radius);
  }

  dispose(): void {
    this.setPieces([]);
    this.#viewport.dispose();
  }
}
