// Tests of two geoms, from the cheapest to the exact one. Outer bounds prove a pair apart and inner ones prove it
// touching, so a cheap test never gives a wrong answer: at worst it leaves the pair undecided.

import type { Core } from '../../convex/core.ts';
import { measure, touches } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { roundedSupport } from '../../convex/support.ts';
import { Vector } from '../../math/vector.ts';
import { CloudSearch, Outcome, suitsCloudSearch } from './cloud-search.ts';
import { shapesTouch } from './engine.ts';
import type { Geom } from './geom.ts';
import { Projection } from './projection.ts';
import { BOUNDS_SLACK } from './shape-bounds.ts';

/** How many points of a cloud may fail the exact test, one by one, before the library's own search takes over. */
const MOST_MISSES = 1024;

export const enum Proof {
  None,
  /** The geoms are farther apart than `limit`. */
  Apart,
  /** They are within `margin`. */
  Touching,
}

export class PairTest {
  margin = Number.NaN;
  /** No less than `margin`. */
  limit = Number.NaN;
  /** A lower bound on the signed distance. */
  gap = Number.NaN;
  /** Whether that is the room between two planes across `normal`, with a geom behind each. A cloud's need not be. */
  hasPlanes = true;
  /** From A to B, in the world. */
  readonly normal = new Vector();

  private readonly ontoB = new Projection();
  private readonly direction = new Vector();
  private readonly corner = new Vector();
  private readonly convex = new ConvexPair();
  private readonly cloud = new CloudSearch((a, b) => this.exactly(a, b));

  /** A's bounding sphere against B's box. */
  bySphere(a: Geom, b: Geom): Proof {
    const { ontoB } = this;
    const placeB = b.place();
    placeB.inverseTransformPoint(a.center, ontoB.point);
    ontoB.ontoPrimitive(b.bounds);
    this.gap = ontoB.distance - a.radius;
    this.hasPlanes = true;
    placeB.rotate(ontoB.inward, this.normal);
    if (this.gap > this.limit) return Proof.Apart;
    return b.bounds.isPrimitive && ontoB.distance + a.bounds.centerDistance <= this.margin
      ? Proof.Touching
      : Proof.None;
  }

  /** After `bySphere`: moves its two planes back to the hulls, and tries the corner of A that stops them. */
  byPlanes(a: Geom, b: Geom): Proof {
    const { ontoB, direction, corner } = this;
    const { point, inward } = ontoB;
    const { hull } = a.bounds;
    if (hull === null) return Proof.None;
    if (suitsCloudSearch(a, b)) return this.byCloud(a, b);
    const placeA = a.place();
    const placeB = b.place();
    const { bounds } = b;
    let height = ontoB.distance + inward.dot(point);
    if (!bounds.isPrimitive && bounds.hull !== null) {
      roundedSupport(bounds.hull, direction.negate(inward), corner);
      height = inward.dot(corner);
    }
    roundedSupport(hull, placeA.unrotate(this.normal, direction), corner);
    placeB.inverseTransformPoint(placeA.transformPoint(corner, corner), point);
    this.gap = height - inward.dot(point) - BOUNDS_SLACK * a.radius;
    if (this.gap > this.limit) return Proof.Apart;
    if (!bounds.isPrimitive || this.gap > this.margin) return Proof.None;
    ontoB.ontoPrimitive(bounds);
    return ontoB.distance <= this.margin ? Proof.Touching : Proof.None;
  }

  /** Narrows `gap` to within `tolerance` of the signed distance of the hulls. */
  byHulls(a: Geom, b: Geom, tolerance: number): Proof {
    const hullA = a.bounds.hull;
    const hullB = b.bounds.hull;
    if (hullA === null || hullB === null) return Proof.None;
    const pair = this.placeConvex(a, b, hullA, hullB, this.limit);
    pair.tolerance = tolerance;
    if (!measure(pair)) return Proof.Apart;
    const gap = pair.distance - pair.error - BOUNDS_SLACK * a.radius;
    if (gap > this.gap) {
      this.gap = gap;
      a.place().rotate(pair.normal, this.normal);
    }
    return Proof.None;
  }

  /** Whether the geoms are within `margin`. */
  exactly(a: Geom, b: Geom): boolean {
    const { margin, cloud } = this;
    if (suitsCloudSearch(a, b)) {
      cloud.margin = cloud.threshold = margin;
      const outcome = cloud.run(a, b, MOST_MISSES);
      if (outcome !== Outcome.GaveUp) return outcome === Outcome.Touching;
    }
    const hullA = a.bounds.hull;
    const hullB = b.bounds.hull;
    if (hullA !== null && hullB !== null) {
      if (!touches(this.placeConvex(a, b, hullA, hullB, margin))) return false;
      if (a.bounds.isConvex && b.bounds.isConvex) return true;
      const innerA = a.bounds.innerHull;
      const innerB = b.bounds.innerHull;
      if (innerA !== null && innerB !== null && touches(this.placeConvex(a, b, innerA, innerB, margin))) return true;
    }
    return shapesTouch(a.shape, a.place(), b.shape, b.place(), margin);
  }

  private byCloud(a: Geom, b: Geom): Proof {
    const { cloud } = this;
    cloud.margin = this.margin;
    cloud.threshold = Math.max(this.limit, cloud.margin);
    const outcome = cloud.run(a, b, a.bounds.innerHull === null ? 0 : MOST_MISSES);
    if (outcome !== Outcome.Cleared) return outcome === Outcome.Touching ? Proof.Touching : Proof.None;
    if (cloud.threshold > this.gap) this.hasPlanes = false;
    this.gap = cloud.threshold >= this.limit ? Number.POSITIVE_INFINITY : Math.max(this.gap, cloud.threshold);
    return this.gap > this.limit ? Proof.Apart : Proof.None;
  }

  private placeConvex(a: Geom, b: Geom, coreA: Core, coreB: Core, limit: number): ConvexPair {
    const pair = this.convex;
    pair.a = coreA;
    pair.b = coreB;
    pair.transform.setRelative(a.place(), b.place());
    pair.maxDistance = limit;
    pair.tolerance = -1;
    return pair;
  }
}
