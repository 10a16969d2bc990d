// A canvas with a camera to orbit and pinch around the origin. It draws only when something changes.
import {
  AmbientLight,
  DirectionalLight,
  MathUtils,
  PerspectiveCamera,
  Vector3,
  WebGLRenderer,
  Scene as World,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** From the puzzle to the viewer, as on the sheet: front, right and above. */
const USUAL = new Vector3(2, -3, 2);

export class Viewport {
  readonly #renderer = new WebGLRenderer({ antialias: true, alpha: true });
  readonly canvas = this.#renderer.domElement;
  readonly camera = new PerspectiveCamera(20);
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

  redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#renderer.render(this.world, this.camera);
    });
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    this.#resizes.disconnect();
    this.#controls.dispose();
    this.#renderer.dispose();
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
