import { Box3, Ray, Sphere, Vector2, Vector3 } from 'three';
import { el, fill } from '../../shared/dom.ts';
import { Stage } from '../../shared/stage.ts';
import type { Dimensions } from '../library.ts';
import { type Mark, Pen } from './pen.ts';
import { Solids } from './solids.ts';

export interface Picture {
  title: string;
  hint: string;
  dimensions: Dimensions;
  draw(pen: Pen): void;
  /** Offered each press. To take it from the camera, it returns what to do with the pointer until release. */
  grab?(event: PointerEvent): ((ray: Ray) => void) | null;
  release?(): void;
}

/** The share of a flat view that its content may fill. */
const FILL = 0.88;

/** A captioned picture: flat, or in an orbitable 3D view. */
export class Pane {
  readonly element = el('figure', { className: 'pane' });
  private readonly stage = new Stage({ label: 'A 3D view' });
  private readonly overlay = el('canvas', { className: 'overlay', role: 'img' });
  private readonly area = el('div', { className: 'area' }, this.stage.element, this.overlay);
  private readonly heading = el('strong');
  private readonly key = el('ul', { className: 'key', ariaLabel: 'Key' });
  private readonly solids = new Solids();
  private readonly framed = new Box3();
  private readonly framedBall = new Sphere();
  /** The camera's distance when it last fitted `framedBall`. */
  private fittedRange = 1;
  private picture: Picture | null = null;
  private drag: ((ray: Ray) => void) | null = null;
  private readonly size = new Vector2();

  constructor(onError: (error: unknown) => void) {
    const { stage, area } = this;
    stage.scene.add(this.solids);
    stage.camera.position.set(0.18, 0.36, 1);
    stage.beforeDraw = (): void => {
      try {
        this.draw();
      } catch (error) {
        onError(error);
      }
    };
    area.addEventListener('pointerdown', (event) => this.press(event), { capture: true });
    area.addEventListener('pointermove', (event) => this.drag?.(this.rayAt(event)));
    area.addEventListener('lostpointercapture', () => {
      if (!this.drag) return;
      this.drag = null;
      this.picture?.release?.();
    });
    new ResizeObserver(() => this.fit()).observe(area);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.redraw());
  }

  get isDragging(): boolean {
    return this.drag !== null;
  }

  /**
   * The direction towards the camera, then the centre and radius of the ball that fills the view: seven numbers that
   * suit a window of any size. Null for a flat picture.
   */
  get viewpoint(): number[] | null {
    if (this.picture?.dimensions !== 3) return null;
    const { camera, controls } = this.stage;
    const from = camera.position.clone().sub(controls.target).normalize();
    const radius = (this.framedBall.radius * controls.getDistance()) / this.fittedRange;
    return [...from, ...controls.target, radius].map((x) => Number(x.toPrecision(5)));
  }

  set viewpoint(numbers: number[] | null) {
    const from = new Vector3().fromArray(numbers ?? [0, 0, 0]);
    if (!numbers || from.lengthSq() === 0) return;
    this.framedBall.set(new Vector3().fromArray(numbers, 3), numbers[6]);
    this.fit(from);
  }

  set title(title: string) {
    this.heading.textContent = this.overlay.ariaLabel = title;
  }

  /** Null hides the pane. */
  show(picture: Picture | null): void {
    this.picture = picture;
    this.element.hidden = !picture;
    this.framed.makeEmpty();
    if (!picture) return;
    const { title, hint, dimensions } = picture;
    this.stage.element.hidden = dimensions === 2;
    this.title = title;
    const caption = el('figcaption', {}, this.heading, el('span', { className: 'muted' }, hint));
    fill(this.element, [caption, this.area, this.key]);
    this.redraw();
  }

  redraw(): void {
    this.stage.redraw();
  }

  /** Fits the view to a box, unless it shows it well enough already. `tightness` lets its corners be cut off in 3D. */
  frame(box: Box3, tightness = 0.85): void {
    const { radius, center } = box.getBoundingSphere(new Sphere());
    const shown = this.framed.getBoundingSphere(new Sphere()).radius;
    if (
      radius > shown / 2 &&
      this.framed
        .clone()
        .expandByScalar(shown / 16)
        .containsBox(box)
    )
      return;
    this.framed.copy(box).expandByScalar(radius > 0 ? 0 : 1);
    this.framedBall.set(center, tightness * radius);
    this.fit();
  }

  /** Makes another pane's camera look the way that this one does. */
  lead(other: Pane): void {
    const { controls } = this.stage;
    controls.addEventListener('change', () => {
      const heading = this.stage.camera.position.clone().sub(controls.target).normalize();
      const { camera, controls: led } = other.stage;
      camera.position.copy(heading.multiplyScalar(led.getDistance()).add(led.target));
      camera.lookAt(led.target);
      other.redraw();
    });
  }

  /** In the plane, it comes straight down onto the point under the pointer. */
  rayAt(event: MouseEvent): Ray {
    if (this.picture?.dimensions === 3) return this.stage.rayAt(event).ray;
    const { x, y } = this.spotOf(event).addScaledVector(this.size, -0.5).divideScalar(this.scale());
    return new Ray(this.framed.getCenter(new Vector3()).add(new Vector3(x, -y, 1)), new Vector3(0, 0, -1));
  }

  /** How many pixels a point is from the pointer. */
  gapTo(event: MouseEvent, point: Vector3): number {
    return this.spotOf(event).distanceTo(this.projector()(point));
  }

  private fit(from?: Vector3): void {
    this.stage.view(this.framedBall, { from });
    this.fittedRange = this.stage.controls.getDistance();
  }

  private spotOf({ clientX, clientY }: MouseEvent): Vector2 {
    const { left, top } = this.area.getBoundingClientRect();
    return new Vector2(clientX - left, clientY - top);
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0 || this.drag) return;
    this.drag = this.picture?.grab?.(event) ?? null;
    if (!this.drag) return;
    event.stopPropagation();
    this.area.setPointerCapture(event.pointerId);
    this.drag(this.rayAt(event));
  }

  /** Pixels for each unit of a flat view. */
  private scale(): number {
    const { x, y } = this.framed.getSize(new Vector3());
    return FILL * Math.min(this.size.x / x, this.size.y / y);
  }

  private projector(): (point: Vector3) => Vector2 {
    const { x: width, y: height } = this.size;
    if (this.picture?.dimensions === 2) {
      const [center, scale] = [this.framed.getCenter(new Vector3()), this.scale()];
      return ({ x, y }) => new Vector2(width / 2 + (x - center.x) * scale, height / 2 - (y - center.y) * scale);
    }
    return (point) => {
      const { x, y } = point.clone().project(this.stage.camera);
      return new Vector2(((1 + x) * width) / 2, ((1 - y) * height) / 2);
    };
  }

  private draw(): void {
    const { overlay, area, size, picture } = this;
    size.set(area.clientWidth, area.clientHeight);
    // Setting its size also clears the canvas.
    [overlay.width, overlay.height] = [size.x * devicePixelRatio, size.y * devicePixelRatio];
    this.solids.clear();
    const context = overlay.getContext('2d');
    if (!context || !picture) return;
    // Without WebGL a 3D picture is still drawn, unseen, since a view may take its numbers from doing so.
    overlay.hidden = picture.dimensions === 3 && !this.stage.renderer;
    context.scale(devicePixelRatio, devicePixelRatio);
    const pen = new Pen(context, this.projector(), this.solids);
    picture.draw(pen);
    fill(this.key, Array.from(pen.key, keyEntry));
  }
}

function keyEntry([name, { look, color }]: [string, Mark]): HTMLElement {
  const sample = el('i', { className: look });
  sample.style.color = color;
  return el('li', {}, sample, name);
}
