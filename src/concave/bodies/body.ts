import type { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import type { Finding, RayQuery } from '../../shapes/engine.ts';
import type { Refiner } from '../splines/refiner.ts';
import { ROUNDING } from '../walk/box.ts';
import type { Hierarchy } from '../walk/hierarchy.ts';
import type { ConvexBody } from './convex-body.ts';
import type { Leaf } from './leaf.ts';
import type { Stretch } from './stretch.ts';

/** How the pair queries go about a body. */
export const enum Form {
  /** One leaf, which is all of it. */
  Convex,
  /** Its leaves are the triangles of its boundary. */
  Triangles,
  /** Its leaves are any convex shapes that cover its boundary. */
  Leaves,
  /** A CSG solid. It has no leaves, and its hierarchy is one box. */
  Implicit,
  HalfSpace,
}

const NO_LOBES: readonly ConvexBody[] = [];

/** The geometry behind a shape that is not convex, or behind one part of a compound, without any rounding radius. */
export abstract class Body {
  abstract readonly hierarchy: Hierarchy;
  /** One point of each connected shell, flat. Bodies whose leaves are apart overlap only if one holds such a point. */
  abstract readonly anchors: Float64Array;
  /** Whether the solid goes on past its leaves and their box. */
  outgrowsBox = false;
  /** How far it may stray from the shape that it stands in for. Every answer's `error` includes this. */
  error = 0;
  /** Set on a convex body, or one of triangles, that offers its convex hull as a short cut. */
  envelope: (() => Core) | null = null;
  /** The min and max of a body that knows them exactly and for good. */
  extremes: Float64Array | null = null;
  /** Set on a body that stands in for a spline, which can be measured more finely through this. */
  refiner: Refiner | null = null;

  constructor(
    readonly form: Form,
    /** Whether it has an inside. */
    readonly solid: boolean,
    /** Half the diagonal of its bounding box. */
    public size: number,
    /** How far from the origin its coordinates go, which sets how much they round. */
    public reach: number,
  ) {}

  /** A point no farther than this from the boundary is on it. */
  get noise(): number {
    return ROUNDING * this.reach;
  }

  /** Whether it has an inside that its leaves do not cover. */
  get encloses(): boolean {
    return this.solid && this.form !== Form.Convex;
  }

  /** Convex hulls that each hold a closed part of the boundary, and together all of it. Most bodies offer none. */
  get lobes(): readonly ConvexBody[] {
    return NO_LOBES;
  }

  abstract contains(point: Vector): boolean;

  /**
   * Finds the signed `distance` of a point, its `error`, the boundary point `pointA` and the outward `normal`, and
   * puts the leaf in `triangleA`. May return false instead, for a point that is outside by more than `limit`.
   */
  abstract probe(point: Vector, limit: number, out: Finding, tolerance?: number): boolean;

  /** Casts at the body grown by `radius`. A hit puts its leaf in `triangleA`; a miss leaves the finding alone. */
  abstract raycast(ray: RayQuery, radius: number): boolean;

  /** Finds the point `pointA` that is lowest along the unit vector `up`, its height as `distance`, and its leaf. */
  abstract lowest(up: Vector, out: Finding): void;

  abstract stretched(stretch: Stretch): Body;

  /** A leaf's convex shape, written into `spare` unless the body keeps one. Only bodies with leaves are asked. */
  leaf(_leaf: number, spare: Leaf): Core {
    return spare.core;
  }

  /** Whether it goes on for ever against the unit vector `up`, past the point that `lowest` finds. */
  isBottomless(_up: Vector): boolean {
    return false;
  }

  /** The caller's own number for the triangle that a leaf is, or -1. */
  triangleNumber(_leaf: number): number {
    return -1;
  }
}

/** Answers a ray that starts inside. */
export function hitAtOrigin({ direction, finding }: RayQuery): true {
  finding.distance = 0;
  finding.normal.negate(direction);
  finding.triangleA = -1;
  return true;
}

/** The `size` and `reach` of the box whose min and max are the first six of `bounds`. */
export function measureBounds(bounds: ArrayLike<number>): [size: number, reach: number] {
  const perAxis = (measure: (low: number, high: number) => number): number =>
    Math.hypot(...[0, 1, 2].map((axis) => measure(bounds[axis], bounds[axis + 3])));
  return [perAxis((low, high) => (high - low) / 2), perAxis((low, high) => Math.max(-low, high))];
}
