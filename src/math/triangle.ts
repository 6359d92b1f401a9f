import type { Transform } from './transform.ts';
import { Vector } from './vector.ts';

/** A triangle whose squared height is a smaller part of its squared base than this is all rounding noise. */
const NO_AREA = 1e-30;

/** A mutable triangle for working memory. Call `prepare` after setting the corners and before measuring. */
export class Triangle {
  readonly a = new Vector();
  readonly b = new Vector();
  readonly c = new Vector();
  readonly corners = [this.a, this.b, this.c];
  /** Of unit length, anticlockwise; zero without an area. */
  readonly normal = new Vector();
  hasArea = false;
  /** From `a` to `b`, and the part of `c - a` at right angles to that. Slivers stay accurate in these axes. */
  private readonly base = new Vector();
  private readonly rise = new Vector();
  private perBase = Number.NaN;
  private perRise = Number.NaN;
  private lean = Number.NaN;
  /** Left by `covers`: the weights of `b` and `c`. */
  private weightB = Number.NaN;
  private weightC = Number.NaN;
  /** Left by `closestPoint`: the distance, and whether it is to the face and not to an edge. */
  distance = Number.NaN;
  onFace = false;

  /** Reads the corners from nine numbers that start at `offset`. */
  load(list: Float64Array, offset: number): this {
    this.a.load(list, offset);
    this.b.load(list, offset + 3);
    this.c.load(list, offset + 6);
    return this;
  }

  /** Winds it the other way, by swapping its last two corners. */
  flip(): void {
    const { b, c } = this;
    const { x, y, z } = b;
    b.copy(c);
    c.set(x, y, z);
  }

  /** Moves the corners by a transform. */
  place(transform: Transform): void {
    transform.transformPoint(this.a, this.a);
    transform.transformPoint(this.b, this.b);
    transform.transformPoint(this.c, this.c);
  }

  prepare(): void {
    const { a, b, c, normal } = this;
    const ux = b.x - a.x;
    const uy = b.y - a.y;
    const uz = b.z - a.z;
    const baseSquared = ux * ux + uy * uy + uz * uz;
    const perBase = 1 / baseSquared;
    const lean = ((c.x - a.x) * ux + (c.y - a.y) * uy + (c.z - a.z) * uz) * perBase;
    const vx = c.x - a.x - lean * ux;
    const vy = c.y - a.y - lean * uy;
    const vz = c.z - a.z - lean * uz;
    const riseSquared = vx * vx + vy * vy + vz * vz;
    this.base.set(ux, uy, uz);
    this.rise.set(vx, vy, vz);
    this.perBase = perBase;
    this.perRise = 1 / riseSquared;
    this.lean = lean;
    this.hasArea =
      riseSquared > NO_AREA * baseSquared * (1 + lean * lean) && normal.cross(this.base, this.rise).normalize();
    if (!this.hasArea) normal.set(0, 0, 0);
  }

  /** Whether a point lies over or under the face. */
  covers(point: Vector): boolean {
    const { a, base, rise } = this;
    const x = point.x - a.x;
    const y = point.y - a.y;
    const z = point.z - a.z;
    const along = (x * base.x + y * base.y + z * base.z) * this.perBase;
    const up =
      ((x - along * base.x) * rise.x + (y - along * base.y) * rise.y + (z - along * base.z) * rise.z) * this.perRise;
    const weightB = along - up * this.lean;
    this.weightB = weightB;
    this.weightC = up;
    return this.hasArea && up >= 0 && weightB >= 0 && up + weightB <= 1;
  }

  /** The signed distance of a point from the plane. */
  height(point: Vector): number {
    const { a, normal } = this;
    return (point.x - a.x) * normal.x + (point.y - a.y) * normal.y + (point.z - a.z) * normal.z;
  }

  /** Writes the nearest point to `out`, which may not be `point`, and sets `distance` and `onFace`. */
  closestPoint(point: Vector, out: Vector): void {
    this.onFace = this.covers(point);
    if (this.onFace) {
      const height = this.height(point);
      out.addScaled(point, this.normal, -height);
      this.distance = Math.abs(height);
      return;
    }
    // Only an edge that the point is outside of can be nearest. Without an area the weights mean nothing.
    const all = !this.hasArea;
    this.distance = Number.POSITIVE_INFINITY;
    if (all || this.weightC < 0) this.tryEdge(this.a, this.b, point, out);
    if (all || this.weightB < 0) this.tryEdge(this.c, this.a, point, out);
    if (all || this.weightB + this.weightC > 1) this.tryEdge(this.b, this.c, point, out);
  }

  private tryEdge(from: Vector, to: Vector, point: Vector, out: Vector): void {
    const ex = to.x - from.x;
    const ey = to.y - from.y;
    const ez = to.z - from.z;
    const px = point.x - from.x;
    const py = point.y - from.y;
    const pz = point.z - from.z;
    const t = unitInterval((px * ex + py * ey + pz * ez) / (ex * ex + ey * ey + ez * ez));
    const dx = px - t * ex;
    const dy = py - t * ey;
    const dz = pz - t * ez;
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    if (distance >= this.distance) return;
    this.distance = distance;
    out.set(from.x + t * ex, from.y + t * ey, from.z + t * ez);
  }
}

/** Clamps to 0..1. The NaN that comes of an edge of no length gives 0. */
export function unitInterval(t: number): number {
  if (t >= 1) return 1;
  if (t > 0) return t;
  return 0;
}
