// Lines, dots and words go on a canvas over the 3D view: they stay sharp and never hide, and the plane needs no WebGL.
import { type Box3, type Vector2, Vector3 } from 'three';
import type { Placed } from '../library.ts';
import { meshOf, ringsOf } from './outline.ts';
import type { Solids } from './solids.ts';

export interface Stroke {
  color: string;
  /** In pixels. 0 draws no line. */
  width?: number;
  dashed?: boolean;
  opacity?: number;
  /** The opacity of the inside of a ring. */
  fill?: number;
}

/** A box's edges, by corners whose bits choose its sides. The first four lie in the plane. */
const BOX_EDGES = ['01', '13', '32', '20', '45', '57', '76', '64', '04', '15', '26', '37'].map((edge) =>
  [...edge].map(Number),
);

/** A line of a picture's key: how something is drawn. */
export interface Mark {
  look: 'dot' | 'ring' | 'line' | 'dashes' | 'patch';
  color: string;
}

export class Pen {
  /** What has been drawn so far, by name. */
  readonly key = new Map<string, Mark>();
  /** The page's colours for text and for the ground behind it. */
  readonly ink: string;
  readonly paper: string;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly project: (point: Vector3) => Vector2,
    readonly solids: Solids,
  ) {
    const style = getComputedStyle(context.canvas);
    [this.ink, this.paper] = [style.color, style.getPropertyValue('--page')];
    context.font = `600 13px ${style.fontFamily}`;
    context.lineJoin = context.lineCap = 'round';
    context.textAlign = 'center';
    context.textBaseline = 'middle';
  }

  /** Adds to the picture's key. */
  explain(look: Mark['look'], color: string, name: string): void {
    this.key.set(name, { look, color });
  }

  shape(placed: Placed, color: string, opacity = 0.4): void {
    const { shape, position, rotation } = placed;
    const place = (point: Vector3): Vector3 => point.clone().applyQuaternion(rotation).add(position);
    if (shape.dimensions === 3) {
      // A segment has no faces to show.
      const { vertices } = meshOf(shape);
      if (vertices.length === 6)
        this.paths([[0, 3].map((at) => place(new Vector3().fromArray(vertices, at)))], { color });
      this.solids.addShape(placed, { color, opacity, ink: this.ink });
      return;
    }
    const rings = ringsOf(shape).map((ring) => ring.map(place));
    this.paths(rings, { color, fill: opacity, opacity: Math.min(1, 4 * opacity) });
  }

  line(from: Vector3, to: Vector3, stroke: Stroke): void {
    this.paths([[from, to]], stroke);
  }

  /** Segments, and closed rings where there are more than two points. */
  paths(paths: Vector3[][], stroke: Stroke): void {
    const { context } = this;
    context.beginPath();
    for (const path of paths) {
      path.forEach((point, i) => {
        const { x, y } = this.project(point);
        if (i === 0) context.moveTo(x, y);
        else context.lineTo(x, y);
      });
      if (path.length > 2) context.closePath();
    }
    this.finish(stroke);
  }

  /** A flat box is a ring, and any other a wire frame. */
  box({ min, max }: Box3, stroke: Stroke): void {
    const corner = (i: number): Vector3 =>
      new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    const edges = min.z === max.z ? [BOX_EDGES.slice(0, 4).map(([from]) => from)] : BOX_EDGES;
    this.paths(
      edges.map((edge) => edge.map(corner)),
      stroke,
    );
  }

  arrow(from: Vector3, to: Vector3, stroke: Stroke): void {
    this.line(from, to, stroke);
    const tip = this.project(to);
    const { x, y } = this.project(from).sub(tip).clampLength(0, 10);
    this.context.beginPath();
    this.context.moveTo(tip.x, tip.y);
    for (const side of [-0.4, 0.4]) this.context.lineTo(tip.x + x - side * y, tip.y + y + side * x);
    this.context.closePath();
    this.finish({ color: stroke.color, fill: 1, width: 1 });
  }

  dot(point: Vector3, color: string, radius = 4.5, rim = this.paper): void {
    this.circle(point, radius);
    this.finish({ color, fill: 1, width: 0 });
    this.finish({ color: rim, width: 1.5 });
  }

  ring(point: Vector3, color: string, radius: number): void {
    this.circle(point, radius);
    this.finish({ color, width: 2.5 });
  }

  /** Writes `below` pixels under a point. */
  label(point: Vector3, text: string, below: number): void {
    const { x, y } = this.project(point);
    this.write(text, x, y + below);
  }

  /** Writes beside the middle of a line, on its upper side. */
  labelLine(from: Vector3, to: Vector3, text: string): void {
    const [start, end] = [this.project(from), this.project(to)];
    const slope = Math.atan((end.y - start.y) / (end.x - start.x)) || 0;
    const { x, y } = start.lerp(end, 0.5);
    this.write(text, x + Math.sin(slope) * (this.context.measureText(text).width / 2 + 12), y - Math.cos(slope) * 20);
  }

  private circle(point: Vector3, radius: number): void {
    const { x, y } = this.project(point);
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  private write(text: string, x: number, y: number): void {
    const { context } = this;
    context.setLineDash([]);
    Object.assign(context, { globalAlpha: 0.8, strokeStyle: this.paper, lineWidth: 3, fillStyle: this.ink });
    context.strokeText(text, x, y);
    context.globalAlpha = 1;
    context.fillText(text, x, y);
  }

  /** Stretches an image over a box in the plane. */
  image(image: CanvasImageSource, { min, max }: Box3): void {
    const [low, high] = [this.project(min), this.project(max)];
    this.context.globalAlpha = 1;
    this.context.drawImage(image, low.x, high.y, high.x - low.x, low.y - high.y);
  }

  private finish({ color, width = 2, dashed, opacity = 1, fill = 0 }: Stroke): void {
    const { context } = this;
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: width, globalAlpha: fill });
    if (fill > 0) context.fill('evenodd');
    context.setLineDash(dashed ? [4, 5] : []);
    context.globalAlpha = opacity;
    if (width > 0) context.stroke();
  }
}
