import { Traversal } from '../bvh/traversal.ts';
import type { Method, QueryResult } from '../convex/result.ts';
import type { Cache } from '../convex/solvers/cache.ts';
import type { ConvexPair } from '../convex/solvers/pair.ts';
import { GAP_TOLERANCE, ROUND_OFF } from '../core/tolerances.ts';
import type { GeometryKind } from '../geometry/geometry.ts';
import type { PairQuery } from '../geometry/shape.ts';
import { createSpareSubShape, type SubShape } from '../geometry/sub-shapes.ts';
import { IDENTITY, Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';

/** The signed distance of two sub-shapes, in the space of A's geometry. */
export class PairResult {
  /** What `normal` and `pointA` realise. The true distance is from `lower` to `upper`. */
  distance = Number.NaN;
  lower = Number.NaN;
  upper = Number.NaN;
  /** From A to B. */
  readonly normal = new Vector();
  readonly pointA = new Vector();
  leafA = -1;
  leafB = -1;

  get error(): number {
    return Math.max(this.distance - this.lower, this.upper - this.distance, 0);
  }

  /** Takes the answer of a convex solver, or of a query about a point. */
  take(answer: ConvexPair | QueryResult): void {
    const { distance, error } = answer;
    this.distance = distance;
    this.lower = distance - error;
    this.upper = distance + error;
    this.normal.copy(answer.normal);
    this.pointA.copy(answer.pointA);
  }
}

/** One sub-shape of each of two shapes, what is asked of them, and the answer. Made once and reused. */
export class SubShapePair {
  /** Shape B in shape A's model space. Set before dispatching. */
  readonly relative = new Transform();
  /** These five mean what they do in a `PairQuery`. */
  maxDistance = Number.NaN;
  minDepth = 0;
  depthLimit = Number.NaN;
  askedTolerance = -1;
  method: Method | null = null;
  cache: Cache | null = null;

  /** They may be `spareA` and `spareB`, so keep neither past the next pair. */
  a!: SubShape;
  b!: SubShape;
  readonly spareA = createSpareSubShape();
  readonly spareB = createSpareSubShape();
  /** The dispatcher's, for the sub-shapes that lie over a half-space. */
  readonly heights = new Traversal();
  /** B's geometry in the space of A's. */
  readonly transform = new Transform();
  /** The sum of the two radii. */
  radius = Number.NaN;
  /** Geometries no farther apart than this touch. */
  roundOff = Number.NaN;
  tolerance = Number.NaN;
  /** For the convex solvers, which have defaults of their own. */
  solverTolerance = Number.NaN;
  readonly result = new PairResult();
  private readonly placedB = new Transform();

  ask({ a, b, maxDistance, minDepth, depthLimit, tolerance, method, cache = null }: PairQuery): void {
    this.relative.setRelative(a.transform, b.transform);
    this.maxDistance = maxDistance;
    this.minDepth = minDepth;
    this.depthLimit = depthLimit ?? Number.POSITIVE_INFINITY;
    this.askedTolerance = tolerance;
    this.method = method;
    this.cache = cache;
  }

  set(a: SubShape, b: SubShape): this {
    const { transform, relative } = this;
    const placedB = b.transform === IDENTITY ? relative : this.placedB.setProduct(relative, b.transform);
    if (a.transform === IDENTITY) transform.copy(placedB);
    else transform.setRelative(a.transform, placedB);
    this.a = a;
    this.b = b;
    this.radius = a.radius + b.radius;
    const { x, y, z } = transform.origin;
    this.roundOff = ROUND_OFF * (a.geometry.reach + b.geometry.reach + Math.abs(x) + Math.abs(y) + Math.abs(z));
    const size = Math.max(a.geometry.size, b.geometry.size);
    const asked = this.askedTolerance;
    this.tolerance = Math.max(asked < 0 ? GAP_TOLERANCE * size : Math.min(asked, size), this.roundOff);
    this.solverTolerance = asked < 0 ? asked : this.tolerance;
    return this;
  }

  /** The bare geometries are within `maxDistance`, radii included, when they are within this. */
  get maxBareDistance(): number {
    return this.maxDistance + this.radius + this.roundOff;
  }

  /** Bare geometries that overlap by no more than this are sure to fall short of `minDepth`. */
  get depthToBeat(): number {
    return this.minDepth - this.radius - this.a.geometry.deflection - this.b.geometry.deflection;
  }
}

export function hasKind({ a, b }: SubShapePair, kind: GeometryKind): boolean {
  return a.geometry.kind === kind || b.geometry.kind === kind;
}
