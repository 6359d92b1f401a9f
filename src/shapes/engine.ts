// The seam between the public queries and the shapes that are not convex.
import type { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import type { Shape } from './shape.ts';

/** A shape in the world. */
export interface Placed {
  shape: Shape;
  readonly frame: Frame;
}

/** The answer of any static query, before it is written out as plain data. */
export class Finding {
  distance = Number.NaN;
  error = Number.NaN;
  readonly normal = new Vector();
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  partA = -1;
  partB = -1;
  triangleA = -1;
  triangleB = -1;
}

export type Method = 'gjk' | 'epa' | 'mpr' | 'sat';

/** A checked question about two placed shapes. */
export interface PairQuery {
  readonly a: Placed;
  readonly b: Placed;
  /** The margin of `intersects`, or the `maxDistance` of `distance`. */
  limit: number;
  /** Negative when the caller gave none. */
  tolerance: number;
  method: Method | null;
  /** In world space. */
  readonly finding: Finding;
}

/** A checked ray in a shape's model space. */
export interface RayQuery {
  readonly origin: Vector;
  /** Of unit length. */
  readonly direction: Vector;
  maxDistance: number;
  /** A hit sets `distance`, the outward `normal` in model space, `partA` and `triangleA`. */
  readonly finding: Finding;
}

/** The queries of shapes that are not convex. In a pair, at least one shape is the engine's. */
export interface Engine {
  intersects(query: PairQuery): boolean;
  /** Returns false, and finds nothing, when the pair is farther apart than `limit`. */
  distance(query: PairQuery): boolean;
  /** Returns false when the pair is apart. The finding's `distance` is minus the depth. */
  penetration(query: PairQuery): boolean;
  raycast(shape: Shape, ray: RayQuery): boolean;
  /** In model space: sets the signed `distance`, `error`, the boundary point `pointA` and the outward `normal`. */
  closestPoint(shape: Shape, point: Vector, finding: Finding): void;
  /** A world box around the shape. Its sides may be infinite, and `min` exceeds `max` when the shape is empty. */
  bounds(placed: Placed, min: Vector, max: Vector): void;
  /** The shape stretched by a factor, never zero, along each axis. Its JSON is `json()`. */
  scaled(shape: Shape, scale: Vector, json: Shape['toJSON']): Shape;
  /** The shape grown by a radius. Its JSON is `json()`. */
  rounded(shape: Shape, radius: number, json: Shape['toJSON']): Shape;
}
