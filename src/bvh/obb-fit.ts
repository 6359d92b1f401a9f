// Fitting oriented boxes. No one rule suits both scanned and machined surfaces, so a few are tried.

import { Scratch } from '../core/context.ts';
import { principalAxes } from '../math/principal-axes.ts';
import { Triangle } from '../math/triangle.ts';
import { Vector } from '../math/vector.ts';
import { Obb } from './obb.ts';

/** More triangles than this are seldom flat, so an axis-aligned box does as well and costs nothing. */
export const MOST_FITTED = 1024;
/** How many triangles stand for a large node, and how small their best box must be beside their axis-aligned one. */
const SAMPLE = 24;
const WORTH_TURNING = 0.7;
/** Boxes are compared by volume after growing by this part of their extent, so that flat ones differ too. */
const THICKENING = 0.01;

/** Gathers points, then fits a box around them. */
class ObbFitter {
  private points = new Float64Array(72);
  private count = 0;
  private readonly axes = new Float64Array(9);
  private readonly spans = new Float64Array(6);
  /** Free for a caller to gather points with. */
  readonly triangle = new Triangle();
  private readonly edge = new Vector();
  private readonly other = new Vector();
  private leastVolume = Number.NaN;
  /** After a full `fit`, that of the box along the coordinate axes. */
  private lastVolume = Number.NaN;

  add(point: Vector): void {
    if (3 * this.count === this.points.length) {
      const { points } = this;
      this.points = new Float64Array(2 * points.length);
      this.points.set(points);
    }
    point.store(this.points, 3 * this.count++);
  }

  addTriangle({ a, b, c }: Triangle): void {
    this.add(a);
    this.add(b);
    this.add(c);
  }

  /**
   * Writes the box and forgets the points. It tries the axes of their largest triangle, and then, unless `quick`, their
   * principal axes and the coordinate axes. Those two seldom win for a few points.
   */
  fit(out: Float64Array, quick = false): void {
    const { axes, count } = this;
    this.leastVolume = Number.POSITIVE_INFINITY;
    const faced = count >= 3 && this.takeFaceAxes();
    if (faced) this.tryAxes(out);
    if (!faced || (count > 6 && !quick)) {
      principalAxes(this.points, count, axes);
      this.tryAxes(out);
    }
    if (count > 12 && !quick) {
      for (let i = 0; i < 9; i++) axes[i] = i % 4 === 0 ? 1 : 0;
      this.tryAxes(out);
    }
    this.count = 0;
  }

  /**
   * Fits a box around `count` triangles, which `load` writes one by one. Many take their axes from a sample, and if
   * those do little better than the coordinate axes, it returns false: their axis-aligned box will do.
   */
  fitTriangles(
    count: number,
    load: (index: number, out: Triangle) => void,
    out: Float64Array,
    quick: boolean,
  ): boolean {
    const isSampled = count > 4 * SAMPLE && !quick;
    this.gather(isSampled ? SAMPLE : count, count, load);
    this.fit(out, quick);
    if (!isSampled) return true;
    if (this.leastVolume > WORTH_TURNING * this.lastVolume) return false;
    this.gather(count, count, load);
    this.leastVolume = Number.POSITIVE_INFINITY;
    for (let i = 0; i < 9; i++) this.axes[i] = out[Obb.U + i];
    this.tryAxes(out);
    this.count = 0;
    return true;
  }

  private gather(taken: number, count: number, load: (index: number, out: Triangle) => void): void {
    for (let i = 0; i < taken; i++) {
      load(Math.floor((i * count) / taken), this.triangle);
      this.addTriangle(this.triangle);
    }
  }

  private takeFaceAxes(): boolean {
    const { triangle, edge, other, points, axes } = this;
    const { a, b, c } = triangle;
    let largest = 0;
    for (let at = 0, most = 0; at + 9 <= 3 * this.count; at += 9) {
      a.load(points, at);
      edge.cross(b.subtract(b.load(points, at + 3), a), c.subtract(c.load(points, at + 6), a));
      const area = edge.dot(edge);
      if (area <= most) continue;
      most = area;
      largest = at;
    }
    a.load(points, largest);
    b.load(points, largest + 3);
    c.load(points, largest + 6);
    triangle.prepare();
    if (!triangle.hasArea) return false;
    // A lone triangle fits best along its longest edge. In a strip, that edge is a diagonal and the next one a side.
    c.subtract(a, c);
    a.subtract(b, a);
    b.add(a, c);
    const longest = longer(longer(a, b), c);
    const next = longest === a ? longer(b, c) : longest === b ? longer(a, c) : longer(a, b);
    if (!other.cross(triangle.normal, this.count === 3 ? longest : next).normalize()) return false;
    edge.cross(other, triangle.normal).store(axes, 0);
    other.store(axes, 3);
    triangle.normal.store(axes, 6);
    return true;
  }

  private tryAxes(out: Float64Array): void {
    const { axes, spans } = this;
    for (let i = 0; i < 3; i++) this.measureSpan(i);
    const u = spans[3] - spans[0];
    const v = spans[4] - spans[1];
    const w = spans[5] - spans[2];
    const growth = THICKENING * (u + v + w);
    const volume = (u + growth) * (v + growth) * (w + growth);
    this.lastVolume = volume;
    if (volume >= this.leastVolume) return;
    this.leastVolume = volume;
    // The longest axis goes first: it is the one whose cross product with another box's parts slivers.
    const longest = u >= v && u >= w ? 0 : v >= w ? 1 : 2;
    out[0] = out[1] = out[2] = 0;
    for (let to = 0; to < 3; to++) {
      const from = (longest + to) % 3;
      const middle = (spans[from] + spans[from + 3]) / 2;
      out[Obb.Half + to] = (spans[from + 3] - spans[from]) / 2;
      for (let i = 0; i < 3; i++) {
        out[Obb.U + 3 * to + i] = axes[3 * from + i];
        out[Obb.Center + i] += middle * axes[3 * from + i];
      }
    }
  }

  private measureSpan(axis: number): void {
    const { points, axes } = this;
    const x = axes[3 * axis];
    const y = axes[3 * axis + 1];
    const z = axes[3 * axis + 2];
    let low = Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (let at = 0, end = 3 * this.count; at < end; at += 3) {
      const along = points[at] * x + points[at + 1] * y + points[at + 2] * z;
      if (along < low) low = along;
      if (along > high) high = along;
    }
    this.spans[axis] = low;
    this.spans[axis + 3] = high;
  }
}

function longer(u: Vector, v: Vector): Vector {
  return u.dot(u) >= v.dot(v) ? u : v;
}

export const fitters = /* @__PURE__ */ new Scratch(() => new ObbFitter());
