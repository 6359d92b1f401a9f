// What casts and contacts both ask of a pair of convex shapes.
import { Scratch } from '../base/scratch.ts';
import type { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import type { Core } from '../shapes/core.ts';
import { leastCurvedSize } from '../shapes/extent.ts';
import { roundedSupport, support } from '../shapes/support.ts';
import { measure } from '../solvers/convex.ts';
import { ConvexPair } from '../solvers/pair.ts';
import { NOISE } from '../solvers/tolerances.ts';

/** Of the pair's size, and of the smaller curved shape's: gaps this small are contact. Within what `distance` promises. */
const FLAT_CONTACT = 1e-10;
const CURVED_CONTACT = 5e-7;

const scratch = /* @__PURE__ */ new Scratch(() => ({ along: new Vector(), point: new Vector() }));

/** How far a placed core, radius included, reaches along `sign * direction`. */
export function extentAlong(core: Core, frame: Frame, direction: Vector, sign: 1 | -1): number {
  const { along, point } = scratch.get();
  frame.unrotate(sign > 0 ? direction : along.negate(direction), along);
  support(core, along, point);
  return along.dot(point) + sign * direction.dot(frame.origin) + core.radius;
}

/** A convex pair in which either side may be a half-space, given as a point core and its outward normal. */
export class LeafPair extends ConvexPair {
  planeA: Vector | null = null;
  planeB: Vector | null = null;
  /** The room between the two supporting planes across `normal`. The distance is no less, wherever the pair moves. */
  gap = Number.NaN;
  /** A gap within this of another is the same. */
  slack = Number.NaN;
  private noise = Number.NaN;
  private readonly along = new Vector();
  private readonly point = new Vector();

  /** Like `measure`, and sets `slack`. */
  solve(): boolean {
    const { a, b, planeA, planeB } = this;
    this.findSlack();
    if (planeA === null && planeB === null) {
      this.tolerance = this.slack / 4;
      return measure(this);
    }
    const { normal, pointA, pointB, point, frame } = this;
    if (planeA) normal.copy(planeA);
    else normal.negate(frame.rotate(planeB as Vector, normal));
    this.findGap(normal);
    this.distance = this.gap;
    this.error = 0;
    if (planeA) pointA.addScaled(frame.toOuter(point, point), normal, -b.radius - this.gap);
    else roundedSupport(a, normal, pointA);
    pointB.addScaled(pointA, normal, this.gap);
    return this.gap <= this.limit + 2 * this.noise;
  }

  findSlack(): void {
    const { a, b } = this;
    const { x, y, z } = this.frame.origin;
    this.noise = NOISE * (a.reach + b.reach + Math.abs(x) + Math.abs(y) + Math.abs(z));
    this.slack = FLAT_CONTACT * Math.max(a.size, b.size) + CURVED_CONTACT * leastCurvedSize(a, b) + 16 * this.noise;
  }

  /** Sets `gap` for a unit direction from A to B. */
  findGap(normal: Vector): void {
    const { a, b, frame, along, point } = this;
    support(a, normal, point);
    const reachA = normal.dot(point);
    support(b, frame.unrotate(along.negate(normal), along), point);
    this.gap = normal.dot(frame.origin) - along.dot(point) - reachA - a.radius - b.radius;
  }
}
