import type { Bvh } from '../bvh/obb-tree.ts';
import type { Core } from '../convex/core.ts';
import type { QueryResult, RayQuery } from '../convex/result.ts';
import { ROUND_OFF } from '../core/tolerances.ts';
import { hypot } from '../math/elementary.ts';
import type { LinearMap } from '../math/linear-map.ts';
import type { Triangles } from '../math/mesh/triangles.ts';
import type { Vector } from '../math/vector.ts';
import type { Leaf } from './leaf.ts';

/** Which algorithms a geometry takes. Only the dispatcher chooses by it for a pair. */
export const enum GeometryKind {
  /** One leaf, which is all of it. */
  Convex,
  /** Its leaves are the triangles of its boundary. */
  Triangles,
  /** Its leaves are any convex shapes that cover its boundary. */
  Leaves,
  /** It is known by its distances. It has no leaves, and its BVH is one box. */
  Implicit,
  HalfSpace,
}

/** How to turn a geometry into triangles. */
export interface Meshing {
  /** How far they may stray from a curved surface. */
  readonly tolerance: number;
  /** Where to cut off what has no end, if the caller said. */
  readonly extent: number | undefined;
  /** Meshes a geometry, grown by a radius, from its distances alone. */
  contour(geometry: Geometry, radius: number, meshing: Meshing): Triangles;
}

/** What the queries see of one sub-shape, in its own space and without any rounding radius. */
export abstract class Geometry {
  abstract readonly bvh: Bvh;
  /** One point of each connected part, flat. Where two boundaries are apart, an overlap holds one of these. */
  abstract readonly samplePoints: Float64Array;
  /** Whether the solid goes on past its leaves and their box. */
  unbounded = false;
  /** How far it may stray from the shape that it stands in for. Every answer's bounds allow for this. */
  deflection = 0;
  /** Set on a convex geometry, or one of triangles, that offers its convex hull as a short cut. */
  convexHull: (() => Core) | null = null;
  /** The min and max of a geometry that knows them exactly and for good. */
  bounds: Float64Array | null = null;

  constructor(
    readonly kind: GeometryKind,
    /** Whether it has an inside. */
    readonly solid: boolean,
    /** Half the diagonal of its bounding box. */
    public size: number,
    /** How far from the origin its coordinates go, which sets how much they round. */
    public reach: number,
  ) {}

  /** A point no farther than this from the boundary is on it. */
  get roundOff(): number {
    return ROUND_OFF * this.reach;
  }

  /** Whether it has an inside that its leaves do not cover. */
  get encloses(): boolean {
    return this.solid && this.kind !== GeometryKind.Convex;
  }

  abstract contains(point: Vector): boolean;

  /**
   * Finds the signed `distance` of a point, its `error`, the boundary point `pointA` and the outward `normal`, and
   * puts the leaf in `triangleA`. May return false instead, for a point that is outside by more than `maxDistance`.
   */
  abstract closestPoint(point: Vector, maxDistance: number, out: QueryResult, tolerance?: number): boolean;

  /** Casts at the geometry grown by `radius`. A hit puts its leaf in `triangleA`; a miss leaves the result alone. */
  abstract raycast(ray: RayQuery, radius: number): boolean;

  /** Finds the point `pointA` that is lowest along the unit vector `up`, its height as `distance`, and its leaf. */
  abstract lowestPoint(up: Vector, out: QueryResult): void;

  abstract mapped(map: LinearMap): Geometry;

  /** Grown by a radius and then mapped unevenly, so that the radius has to become part of the geometry. */
  abstract roundedAndMapped(radius: number, map: LinearMap): Geometry;

  /** Grown by a radius, as triangles that are wound outward. */
  triangulate(radius: number, meshing: Meshing): Triangles {
    return meshing.contour(this, radius, meshing);
  }

  /** A leaf's convex shape, written into `spare` unless the geometry keeps one. Only those with leaves are asked. */
  leaf(_leaf: number, spare: Leaf): Core {
    return spare.core;
  }

  /** Whether it goes on for ever against the unit vector `up`, past the point that `lowestPoint` finds. */
  isUnboundedBelow(_up: Vector): boolean {
    return false;
  }

  /** The caller's own number for the triangle that a leaf is, or -1. */
  triangleNumber(_leaf: number): number {
    return -1;
  }

  /** The caller's own number for the part that a leaf belongs to, or -1. */
  partNumber(_leaf: number): number {
    return -1;
  }
}

/** Answers a ray that starts inside. */
export function hitAtOrigin({ direction, result }: RayQuery): true {
  result.distance = 0;
  result.normal.negate(direction);
  result.triangleA = -1;
  return true;
}

/** The `size` and `reach` of the box whose min and max are the first six of `bounds`. */
export function measureBounds(bounds: ArrayLike<number>): [size: number, reach: number] {
  const perAxis = (measure: (low: number, high: number) => number): number =>
    hypot(measure(bounds[0], bounds[3]), measure(bounds[1], bounds[4]), measure(bounds[2], bounds[5]));
  return [perAxis((low, high) => (high - low) / 2), perAxis((low, high) => Math.max(-low, high))];
}
