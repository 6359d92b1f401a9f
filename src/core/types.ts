/** A vector or quaternion as three.js, Babylon and Rapier have them. `z` is for space, and `w` for quaternions. */
export interface VectorObject {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
  readonly w?: number;
  // biome-ignore lint/suspicious/noExplicitAny: only this lets code that reads `vector[0]` of a `VectorLike` compile.
  readonly [key: string]: any;
}

/** Any list of numbers (an array, a tuple or a typed array), or an object with `x`, `y`, `z` and `w`. */
export type VectorLike = ArrayLike<number> | VectorObject;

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
  /**
   * The true signed distance is within `distance ± error`, rounding aside. In overlap that is minus the depth that
   * `local` names. It is finite whenever both shapes are bounded.
   */
  error: number;
  /** As in a `Penetration`. False when the shapes are apart. */
  local: boolean;
}

/** The answer of `penetration`. Moving B by `depth * normal` parts two convex shapes. */
export interface Penetration<V = Vec3> extends Witness<V> {
  depth: number;
  /** The depth that `local` names is within `depth ± error`, rounding aside. Finite whenever both shapes are bounded. */
  error: number;
  /**
   * False: the depth is the least move that parts the shapes. True: it is the local overlap depth of two solids, the
   * largest sum, over the points inside both, of a point's distances to the two boundaries. No shorter move can part
   * them, and that move may not; `depenetrate` finds one that does.
   */
  local: boolean;
}

/** The answer of `depenetrate`. */
export interface Depenetration<V = Vec3> {
  /** Moving B by this leaves no overlap. */
  translation: V;
  length: number;
  /** The least such move is between `length - error` and `length`. */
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
