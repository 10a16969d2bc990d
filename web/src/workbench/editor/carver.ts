// A shape in 3D whose cubes can be clicked. A drag turns the view, and is never a click.
import {
  Box3,
  BoxGeometry,
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Vector3,
} from "three";
import type { Cell } from "../../viewer/scene";
import { BEHIND_LINES, FrontMark } from "../../viewer/solid";
import { cover, type Face, SQUARE, Surface } from "../../viewer/surface";
import { Viewport } from "../../viewer/viewport";

/** Cubes that look alike. Those of a `backdrop` cannot be clicked. */
export interface Body {
  cells: Cell[];
  colour: string;
  look: "solid" | "faint" | "backdrop";
}

/** The cube under the pointer, if it is not the floor, and the empty cell in front of that face. */
export interface Hit {
  cube?: Cell;
  beside: Cell;
}

export interface Pointer {
  /** The cell that a click would change. */
  aim(hit: Hit, inverted: boolean): Cell | undefined;
  click(hit: Hit, inverted: boolean): void;
}

/** How far a click may wander, in pixels. */
const SLACK = 6;
const OPACITY = { solid: 1, faint: 0.45, backdrop: 0.14 };

export class Carver {
  pointer: Pointer | undefined;
  readonly #viewport = new Viewport();
  readonly canvas = this.#viewport.canvas;
  /** In it, the low corner of the box is cell (0, 0, 0). */
  readonly #room = new Group();
  readonly #drawn = new Group();
  readonly #front = new FrontMark();
  readonly #cursor = new Mesh(
    new BoxGeometry(1.02, 1.02, 1.02),
    new MeshBasicMaterial({ color: "#2f8fdd", transparent: true, opacity: 0.45, depthWrite: false }),
  );
  /** Kept for good, since a new material would be compiled again. */
  readonly #skins = new Map<string, MeshLambertMaterial>();
  readonly #edges = new LineBasicMaterial({ color: "#14181d", transparent: true, opacity: 0.6 });
  readonly #guides = new LineBasicMaterial({ color: "#7d8793", transparent: true, opacity: 0.5 });
  readonly #faces = new Map<Mesh, Face[]>();
  #low = new Vector3();
  #size = new Vector3();
  #press: PointerEvent | undefined;

  /** Throws if the browser has no WebGL. */
  constructor() {
    this.#cursor.visible = false;
    this.#viewport.world.add(this.#room.add(this.#drawn, this.#front, this.#cursor));
    Object.assign(this.canvas, { role: "img", ariaLabel: "The shape in 3D" });
    this.canvas.addEventListener("pointerdown", (event) => {
      // A second finger makes it a pinch.
      this.#press = event.isPrimary ? event : undefined;
    });
    this.canvas.addEventListener("pointermove", (event) => this.#onMove(event));
    this.canvas.addEventListener("pointerup", (event) => this.#onRelease(event));
    this.canvas.addEventListener("pointerleave", () => this.#point(undefined));
  }

  show(low: Cell, size: Cell, bodies: Body[]): void {
    const [before, after] = [this.#size, new Vector3(...size)];
    [this.#low, this.#size] = [new Vector3(...low), after];
    for (const drawn of this.#drawn.children) (drawn as Mesh).geometry.dispose();
    this.#drawn.clear();
    this.#faces.clear();
    for (const body of bodies) this.#add(body);
    this.#addFloor();
    this.#room.position.copy(after).subScalar(1).multiplyScalar(-0.5);
    if (before.length() === 0) this.resetView();
    else if (!before.equals(after)) this.#viewport.fit(this.#radius(), this.#viewport.camera.position);
    this.#cursor.visible = false;
    this.#viewport.redraw();
  }

  resetView(): void {
    this.#viewport.fit(this.#radius());
  }

  #radius(): number {
    return this.#size.length() / 2 + 0.6;
  }

  #add({ cells, colour, look }: Body): void {
    const low = this.#low;
    const surface = new Surface(cells.map(([x, y, z]) => [x - low.x, y - low.y, z - low.z]));
    const [name, transparent] = [colour + look, look !== "solid"];
    const skin =
      this.#skins.get(name) ??
      new MeshLambertMaterial({
        ...BEHIND_LINES,
        color: colour,
        opacity: OPACITY[look],
        transparent,
        depthWrite: !transparent,
      });
    this.#skins.set(name, skin);
    const mesh = new Mesh(cover(surface.faces, SQUARE), skin);
    this.#drawn.add(mesh, new LineSegments(surface.grid(), transparent ? this.#guides : this.#edges));
    if (look !== "backdrop") this.#faces.set(mesh, surface.faces);
  }

  #addFloor(): void {
    const { x: width, y: depth } = this.#size;
    const line = (length: number, ends: (at: number) => number[][]) =>
      Array.from({ length }, (_, at) => ends(at)).flat();
    const ends = [
      ...line(width + 1, (x) => [
        [x, 0],
        [x, depth],
      ]),
      ...line(depth + 1, (y) => [
        [0, y],
        [width, y],
      ]),
    ];
    const points = ends.map(([x, y]) => new Vector3(x, y, 0).subScalar(0.5));
    this.#drawn.add(new LineSegments(new BufferGeometry().setFromPoints(points), this.#guides));
    this.#front.layBefore(new Box3(new Vector3(), this.#size.clone()).translate(new Vector3().subScalar(0.5)));
  }

  #hit(event: PointerEvent): Hit | undefined {
    const caster = this.#viewport.rayThrough(event);
    const outer = (cell: Vector3): Cell => cell.clone().add(this.#low).toArray();
    const [first] = caster.intersectObjects<Mesh>([...this.#faces.keys()], false);
    const face = first && this.#faces.get(first.object)?.[Math.floor((first.faceIndex ?? 0) / 2)];
    if (face) return { cube: outer(face.cell), beside: outer(face.cell.clone().add(face.normal)) };

    const { direction } = caster.ray;
    const eye = caster.ray.origin.clone().sub(this.#room.position);
    const cell = eye
      .addScaledVector(direction, (-0.5 - eye.z) / direction.z)
      .round()
      .setZ(0);
    const isOnFloor = cell.x >= 0 && cell.y >= 0 && cell.x < this.#size.x && cell.y < this.#size.y;
    return isOnFloor ? { beside: outer(cell) } : undefined;
  }

  #onMove(event: PointerEvent): void {
    if (this.#press && Math.hypot(event.clientX - this.#press.clientX, event.clientY - this.#press.clientY) > SLACK) {
      this.#press = undefined;
    }
    const hit = event.buttons === 0 && this.#hit(event);
    this.#point(hit ? this.pointer?.aim(hit, event.shiftKey) : undefined);
  }

  #onRelease(event: PointerEvent): void {
    const hit = this.#press?.pointerId === event.pointerId && event.button !== 1 && this.#hit(event);
    this.#press = undefined;
    if (hit) this.pointer?.click(hit, event.shiftKey || event.button === 2);
  }

  #point(cell: Cell | undefined): void {
    const position = cell && new Vector3(...cell).sub(this.#low);
    if (position ? this.#cursor.visible && position.equals(this.#cursor.position) : !this.#cursor.visible) return;
    this.#cursor.visible = position !== undefined;
    if (position) this.#cursor.position.copy(position);
    this.#viewport.redraw();
  }
}
