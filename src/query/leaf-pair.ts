// What casts and contacts both ask of a pair of convex shapes.

import { Core, Kind } from '../convex/core.ts';
import { leastCurvedSize } from '../convex/extent.ts';
import { growCore } from '../convex/modifiers.ts';
import { measure } from '../convex/solvers/convex.ts';
import { ConvexPair } from '../convex/solvers/pair.ts';
import { SUPPORT_ROUND_OFF } from '../convex/solvers/tolerances.ts';
import { roundedSupport, support } from '../convex/support.ts';
import { GAP_TOLERANCE } from '../core/tolerances.ts';
import type { SubShape } from '../geometry/sub-shapes.ts';
import type { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';

/** Of the smaller curved shape's size: a gap this small is contact. It is within what `distance` promises. */
export const CURVED_CONTACT = 5e-7;

/** Stands for a half-space. */
const ORIGIN = /* @__PURE__ */ new Core(Kind.Point);

/** A convex pair in which either side may be a half-space. */
export class LeafPair extends ConvexPair {
  /** The outward normal of a side that is a half-space, in its own space. */
  planeA: Vector | null = null;
  planeB: Vector | null = null;
  /** The room between the two supporting planes across some normal. The distance is no less. */
  gap = Number.NaN;
  /** Gaps that differ by no more than this are the same. */
  slack = Number.NaN;
  /** Raises `slack`, for shapes that only stand in for others. */
  leastSlack = 0;
  roundOff = Number.NaN;
  private readonly grownA = new Core(Kind.Point);
  private readonly grownB = new Core(Kind.Point);
  private readonly along = new Vector();
  private readonly point = new Vector();

  /** Takes a leaf of each of two sub-shapes, and puts their radii on. The planes must be set. */
  setLeaves(a: SubShape, leafA: Core, b: SubShape, leafB: Core): void {
    this.a = this.planeA ? ORIGIN : (a.core ?? (a.radius > 0 ? growCore(leafA, a.radius, this.grownA) : leafA));
    this.b = this.planeB ? ORIGIN : (b.core ?? (b.radius > 0 ? growCore(leafB, b.radius, this.grownB) : leafB));
  }

  /** Like `measure`, and sets `slack`. */
  solve(): boolean {
    const { a, b, planeA, planeB, normal, pointA, pointB, point, transform } = this;
    this.findSlack();
    if (planeA !== null) normal.copy(planeA);
    else if (planeB !== null) normal.negate(transform.rotate(planeB, normal));
    else return measure(this);
    this.findGap(normal);
    this.distance = this.gap;
    this.error = 0;
    if (planeA) pointA.addScaled(transform.transformPoint(point, point), normal, -b.radius - this.gap);
    else roundedSupport(a, normal, pointA);
    pointB.addScaled(pointA, normal, this.gap);
    return this.gap <= this.maxDistance + 2 * this.roundOff;
  }

  findSlack(): void {
    const { a, b } = this;
    const { x, y, z } = this.transform.origin;
    this.roundOff = SUPPORT_ROUND_OFF * (a.reach + b.reach + Math.abs(x) + Math.abs(y) + Math.abs(z));
    const own = GAP_TOLERANCE * Math.max(a.size, b.size) + CURVED_CONTACT * leastCurvedSize(a, b);
    this.slack = Math.max(own, this.leastSlack) + 16 * this.roundOff;
    this.tolerance = this.slack / 4;
  }

  /** Sets `gap` for a unit direction from A to B, in A's space. */
  findGap(normal: Vector): void {
    const { a, b, transform, along, point } = this;
    support(a, normal, point);
    const reachA = normal.dot(point);
    support(b, transform.unrotate(along.negate(normal), along), point);
    this.gap = normal.dot(transform.origin) - along.dot(point) - reachA - a.radius - b.radius;
  }

  /** The same with the shapes placed elsewhere, and the direction in the space that they are placed in. */
  findGapBetween(transformA: Transform, transformB: Transform, normal: Vector): void {
    const { a, b, along, point } = this;
    support(a, transformA.unrotate(normal, along), point);
    const reachA = along.dot(point);
    support(b, transformB.unrotate(along.negate(normal), along), point);
    const reachB = along.dot(point);
    this.gap = normal.dot(point.subtract(transformB.origin, transformA.origin)) - reachA - reachB - a.radius - b.radius;
  }
}
