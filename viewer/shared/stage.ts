// An orbitable 3D view that draws only when something has changed.
import {
  DirectionalLight,
  HemisphereLight,
  type Intersection,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  Scene,
  type Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { el } from './dom.ts';
import { steerByKeys } from './keys.ts';

export interface StageOptions {
  /** What the view shows, for screen readers. */
  label: string;
  /** The axis that points up. Y by default. */
  up?: 'y' | 'z';
}

export interface ViewOptions {
  /** From the target towards the camera. By default it stays as it is. */
  from?: Vector3;
  /** Whether to fly there, unless the user prefers less motion. */
  fly?: boolean;
}

const FLIGHT_MS = 500;

/** How far a pointer may stray between press and release, in pixels, and still be a click. */
const CLICK_SLOP = 4;

/** Without WebGL it shows a notice, and all its members still work, so that a page needs no second path. */
export class Stage {
  readonly element = el('div', { className: 'stage', ariaBusy: 'true' });
  readonly canvas = el('canvas', { tabIndex: 0, role: 'application' });
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(30);
  /** `setUp` replaces them. */
  controls: OrbitControls;
  /** A three-quarter view from above, as `from`. */
  readonly home = new Vector3();
  /** Null without WebGL. */
  readonly renderer: WebGLRenderer | null;
  /** Runs before each frame, when the camera is in place. */
  beforeDraw: (() => void) | null = null;
  private readonly sky = new HemisphereLight(0xffffff, 0x8d96a5, 1.55);
  private readonly pins = new Map<HTMLElement, Vector3>();
  /** The largest radius viewed so far, which the far plane must clear. */
  private reach = 0;
  /** The constructor has asked for the first frame. */
  private isDue = true;
  private flight: ((now: number) => void) | null = null;

  constructor({ label, up = 'y' }: StageOptions) {
    const { camera, canvas, element } = this;
    canvas.ariaLabel = `${label}. Arrow keys turn it, with Shift they pan, and plus and minus zoom.`;
    this.controls = this.orbitAbout(up);
    camera.position.copy(this.home);
    this.controls.update();
    steerByKeys(canvas, () => this.controls);
    this.addLights();

    this.renderer = createRenderer(canvas);
    const notice = 'The 3D view needs WebGL, which this browser does not offer. Everything else works.';
    element.append(this.renderer ? canvas : el('p', { className: 'stage-notice' }, notice));
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(element);
    // The first frame compiles shaders, so the rest of the page is painted before it.
    requestAnimationFrame(() => requestAnimationFrame((now) => this.draw(now)));
  }

  /** Asks for a frame. Any number of calls before it cost one. Until it is drawn, the element is `aria-busy`. */
  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.element.ariaBusy = 'true';
    requestAnimationFrame((now) => this.draw(now));
  }

  /** Changes the axis that points up. Follow it with `view`. */
  setUp(up: 'y' | 'z'): void {
    const { target } = this.controls;
    this.controls.dispose();
    this.controls = this.orbitAbout(up);
    this.controls.target.copy(target);
  }

  /** Moves the camera so that a sphere fills the view. The element should be in the page by then. */
  view({ center, radius }: Sphere, { from, fly }: ViewOptions = {}): void {
    const { camera, controls, element } = this;
    const size = radius > 0 ? radius : 1;
    this.reach = Math.max(this.reach, size);
    const narrowing = Math.min(1, element.clientWidth / element.clientHeight || 1);
    const range = size / Math.sin(Math.atan(narrowing * Math.tan(MathUtils.degToRad(camera.fov / 2))));
    const [firstTarget, lastTarget, firstRange] = [controls.target.clone(), center.clone(), controls.getDistance()];
    const heading = camera.position.clone().sub(firstTarget).normalize();
    const turn = new Quaternion().setFromUnitVectors(heading, from?.clone().normalize() ?? heading);
    const place = (share: number): void => {
      controls.target.lerpVectors(firstTarget, lastTarget, share);
      camera.position.copy(heading).applyQuaternion(new Quaternion().slerp(turn, share));
      camera.position.multiplyScalar(MathUtils.lerp(firstRange, range, share)).add(controls.target);
      controls.update();
      if (share === 1) this.land();
    };
    const start = performance.now();
    this.flight = (now) => place(MathUtils.smootherstep(now, start, start + FLIGHT_MS));
    if (!fly || matchMedia('(prefers-reduced-motion: reduce)').matches) place(1);
    this.redraw();
  }

  /** Keeps an element centred on a point of the scene, as far as it fits in the view. Null takes it away. */
  pin(element: HTMLElement, point: Vector3 | null): void {
    element.classList.add('stage-pin');
    if (point && this.renderer) {
      this.pins.set(element, point);
      this.element.append(element);
    } else {
      this.pins.delete(element);
      element.remove();
    }
    this.redraw();
  }

  /** The length that one CSS pixel covers at a point of the scene. */
  pixelAt(point: Vector3): number {
    const span = 2 * Math.tan(MathUtils.degToRad(this.camera.fov / 2)) * this.camera.position.distanceTo(point);
    return span / Math.max(this.element.clientHeight, 1);
  }

  /** The ray under a pointer. */
  rayAt({ clientX, clientY }: MouseEvent): Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const spot = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    const raycaster = new Raycaster();
    raycaster.setFromCamera(spot, this.camera);
    return raycaster;
  }

  /** Calls back with the nearest of `objects` under a click, if any. A drag is no click. */
  onPick(objects: () => Object3D[], listener: (hit: Intersection | undefined, event: MouseEvent) => void): void {
    const pressed = new Vector2();
    this.canvas.addEventListener('pointerdown', ({ clientX, clientY }) => pressed.set(clientX, clientY));
    this.canvas.addEventListener('click', (event) => {
      if (Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > CLICK_SLOP) return;
      listener(this.rayAt(event).intersectObjects(objects(), false)[0], event);
    });
  }

  /** Orbit controls read the camera's up only when they are made. */
  private orbitAbout(up: 'y' | 'z'): OrbitControls {
    this.home.fromArray(up === 'y' ? [0.6, 0.55, 1] : [0.6, -1, 0.75]).normalize();
    this.sky.position.copy(this.camera.up.fromArray(up === 'y' ? [0, 1, 0] : [0, 0, 1]));
    const controls = new OrbitControls(this.camera, this.canvas);
    controls.zoomToCursor = true;
    controls.addEventListener('change', () => this.redraw());
    controls.addEventListener('start', () => this.land());
    return controls;
  }

  private land(): void {
    this.flight = null;
  }

  /** The key light rides with the camera, so that no side of a model is dark. */
  private addLights(): void {
    const key = new DirectionalLight(0xffffff, 1.7);
    key.position.set(-0.5, 0.7, 1);
    this.camera.add(key, key.target);
    this.scene.add(this.sky, this.camera);
  }

  private draw(now: number): void {
    this.flight?.(now);
    const { camera, renderer } = this;
    const { clientWidth: width, clientHeight: height } = this.element;
    const range = this.controls.getDistance();
    Object.assign(camera, { aspect: width / height || 1, near: range / 50, far: 2 * range + 4 * this.reach });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.beforeDraw?.();
    if (renderer && width * height > 0) {
      const size = renderer.getSize(new Vector2());
      if (size.x !== width || size.y !== height) renderer.setSize(width, height, false);
      renderer.render(this.scene, camera);
    }
    for (const [element, point] of this.pins) {
      const { x, y, z } = point.clone().project(camera);
      element.style.visibility = Math.abs(z) > 1 ? 'hidden' : '';
      const left = startWithin(x, element.offsetWidth, width);
      const top = startWithin(-y, element.offsetHeight, height);
      element.style.translate = `${left}px ${top}px`;
    }
    this.isDue = false;
    if (this.flight) this.redraw();
    else this.element.ariaBusy = 'false';
  }
}

/** In pixels, where something of `size` starts if it is centred on `place`, which runs from -1 to 1 over `room`. */
function startWithin(place: number, size: number, room: number): number {
  const start = ((place + 1) * room - size) / 2;
  const isInView = Math.abs(place) <= 1;
  return Math.round(isInView ? MathUtils.clamp(start, 0, room - size) : start);
}

/** The context is asked for here, since three.js would log its absence as an error. */
function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer | null {
  const context = canvas.getContext('webgl2', { antialias: true, stencil: true });
  if (!context) return null;
  const renderer = new WebGLRenderer({ canvas, context, stencil: true });
  renderer.setClearAlpha(0);
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  return renderer;
}
