// A canvas with a camera to orbit and pinch around the origin. It draws only when something changes.
import {
  AmbientLight,
  DirectionalLight,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Vector2,
  Vector3,
  WebGLRenderer,
  Scene as World,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** From the puzzle to the viewer, as on the sheet: front, right and above. */
const USUAL = new Vector3(2, -3, 2);

const FIELD_OF_VIEW = 20;

/** What to give `fit` so that these points just show from the usual side. */
export function radiusToShow(points: Iterable<Vector3>): number {
  const half = MathUtils.degToRad(FIELD_OF_VIEW / 2);
  const towards = USUAL.clone().normalize();
  const right = new Vector3(0, 0, 1).cross(towards).normalize();
  const up = towards.clone().cross(right);
  let distance = 0;
  for (const point of points) {
    const aside = Math.max(Math.abs(point.dot(right)), Math.abs(point.dot(up)));
    distance = Math.max(distance, point.dot(towards) + aside / Math.tan(half));
  }
  return distance * Math.sin(half);
}

export class Viewport {
  readonly #renderer = new WebGLRenderer({ antialias: true, alpha: true });
  readonly canvas = this.#renderer.domElement;
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly world = new World();
  readonly #controls: OrbitControls;
  readonly #resizes = new ResizeObserver(() => this.#resize());
  #frame = 0;

  /** Throws if the browser has no WebGL. Whoever holds the canvas gives it its size. */
  constructor() {
    this.camera.up.set(0, 0, 1);
    // The lamp rides on the camera, so that three sides differ from wherever one looks.
    const lamp = new DirectionalLight("white", 1.7);
    lamp.position.set(-0.7, 1, 0.9);
    this.camera.add(lamp, lamp.target);
    this.world.add(this.camera, new AmbientLight("white", 2));
    this.#controls = new OrbitControls(this.camera, this.canvas);
    // A swipe up or down scrolls the page. One that begins sideways turns the view, in any direction.
    this.canvas.style.touchAction = "pan-y";
    this.#controls.addEventListener("change", () => this.redraw());
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    this.#resizes.observe(this.canvas);
  }

  /** Moves the camera to where a ball of this radius fills the view. */
  fit(radius: number, from = USUAL): void {
    const distance = radius / Math.sin(MathUtils.degToRad(this.camera.fov / 2));
    this.camera.position.copy(from).setLength(distance);
    Object.assign(this.camera, { near: distance / 20, far: distance * 8 });
    Object.assign(this.#controls, { minDistance: distance / 5, maxDistance: distance * 4 });
    this.#controls.target.set(0, 0, 0);
    this.#controls.update();
    this.#resize();
  }

  rayThrough({ clientX, clientY }: PointerEvent): Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const ray = new Raycaster();
    this.world.updateMatrixWorld();
    ray.setFromCamera(new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height), this.camera);
    return ray;
  }

  redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#renderer.render(this.world, this.camera);
    });
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return;
    this.#renderer.setPixelRatio(MathUtils.clamp(devicePixelRatio, 1.5, 2));
    this.#renderer.setSize(width, height, false);
    // The field of view is given for the height; on a narrow screen it must hold for the width.
    Object.assign(this.camera, { aspect: width / height, zoom: Math.min(1, width / height) });
    this.camera.updateProjectionMatrix();
    this.redraw();
  }
}
