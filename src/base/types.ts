/** Any list of numbers: an array, a tuple or a typed array. */
export type VectorLike = ArrayLike<number>;

/** A point or direction in space. */
export type Vec3 = [x: number, y: number, z: number];

/** A point or direction in the plane. */
export type Vec2 = [x: number, y: number];

/** A rotation in space. */
export type Quaternion = [x: number, y: number, z: number, w: number];

/** Points as `[[x, y, z], ...]`, or flat as `[x, y, z, x, y, z, ...]`. */
export type PointList = ArrayLike<VectorLike> | ArrayLike<number>;

/** An axis-aligned box. */
export interface Bounds<V = Vec3> {
  min: V;
  max: V;
}

/** A half-line. The direction may have any length but zero. */
export interface Ray {
  origin: VectorLike;
  direction: VectorLike;
  /** How far to look, in world units. No limit by default. */
  maxDistance?: number;
}

/** Where two shapes are nearest or deepest, in world space. */
export interface Witness<V = Vec3> {
  /** The unit vector from A to B. */
  normal: V;
  pointA: V;
  pointB: V;
  /** The top-level child of A that is involved, or -1. */
  partA: number;
  partB: number;
  /** The triangle of A that is involved, by the caller's own numbering, or -1. */
  triangleA: number;
  triangleB: number;
}

/** The answer of `distance`. `pointB - pointA` is `distance * normal`. */
export interface Separation<V = Vec3> extends Witness<V> {
  /** Negative in overlap; `Infinity` beyond `maxDistance`. */
  distance: number;
  /** The true signed distance is within `distance ± error`, rounding aside. */
  error: number;
}

/** The answer of `penetration`. Moving B by `depth * normal` parts two convex shapes. */
export interface Penetration<V = Vec3> extends Witness<V> {
  depth: number;
  /** The least depth is within `depth ± error`, rounding aside. */
  error: number;
}

/** The answer of `timeOfImpact`. */
export interface Impact<V = Vec3> extends Witness<V> {
  /** From 0 to 1. */
  time: number;
  /** False when the work limit was reached; `time` is then the last one known to be safe. */
  converged: boolean;
}

/** The answer of `raycast`. */
export interface RayHit<V = Vec3> {
  /** In world units; 0 from inside a solid. */
  distance: number;
  point: V;
  normal: V;
  part: number;
  triangle: number;
}

/** The answer of `closestPoint`. */
export interface ClosestPoint<V = Vec3> {
  /** Negative inside a solid. */
  distance: number;
  error: number;
  /** On the boundary. */
  point: V;
  /** Outward from the shape. */
  normal: V;
}

/** One point of a `Manifold`. */
export interface ManifoldPoint<V = Vec3> {
  pointA: V;
  pointB: V;
  /** Along the manifold's normal; negative in overlap. */
  distance: number;
  /** Stays the same while the contact persists. */
  id: number;
}

/** A patch of contact that shares one normal, from A to B. */
export interface Manifold<V = Vec3> {
  normal: V;
  partA: number;
  partB: number;
  points: ManifoldPoint<V>[];
}
