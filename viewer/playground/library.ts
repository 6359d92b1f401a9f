// The two entries share their names, so one page drives both. Inside the page a point in the plane lies at z = 0.
import type { Bounds, Manifold, Separation, ShapeJSON, Step, VectorLike } from 'osculate';
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { Box3, type Quaternion, Vector3 } from 'three';

export type Dimensions = 2 | 3;
export type Shape = spatial.Shape | planar.Shape;

export const METHODS = ['gjk', 'epa', 'mpr'] as const;
export type Method = (typeof METHODS)[number];

export interface Collider {
  shape: Shape;
  position?: VectorLike;
  rotation?: VectorLike | number;
}

interface Library {
  shapeFromJSON(json: ShapeJSON): Shape;
  minkowskiDifference(options: { a: Collider; b: Collider }): Shape;
  bounds(collider: Collider): Bounds<number[]>;
  support(collider: Collider, direction: VectorLike): number[];
  supportVertex(collider: Collider, direction: VectorLike): number;
  distance(a: Collider, b: Collider): Separation<number[]>;
  depenetrate(a: Collider, b: Collider, options: { tolerance: number }): { translation: number[] } | null;
  closestPoint(collider: Collider, point: VectorLike): { distance: number; point: number[] };
  contacts(a: Collider, b: Collider, options: { margin: number }): Manifold<number[]>[];
  trace(a: Collider, b: Collider, options: { method: Method }): Step<number[]>[];
}

export const LIBRARIES: Record<Dimensions, Library> = { 2: planar, 3: spatial };

export interface Pose {
  position: Vector3;
  rotation: Quaternion;
}

/** A shape in a place. */
export interface Placed extends Pose {
  shape: Shape;
}

export function libraryOf({ dimensions }: Shape): Library {
  return LIBRARIES[dimensions];
}

export function toVector(list: ArrayLike<number>): Vector3 {
  return new Vector3(list[0], list[1], list[2] ?? 0);
}

export function toList(vector: Vector3, dimensions: Dimensions): number[] {
  return vector.toArray().slice(0, dimensions);
}

export function toCollider({ shape, position, rotation }: Placed): Collider {
  const turn = shape.dimensions === 3 ? rotation.toArray() : 2 * Math.atan2(rotation.z, rotation.w);
  return { shape, position: toList(position, shape.dimensions), rotation: turn };
}

export function boxAround(collider: Collider): Box3 {
  const { min, max } = libraryOf(collider.shape).bounds(collider);
  return new Box3(toVector(min), toVector(max));
}

/** Half the diagonal of the shape's own box. */
export function sizeOf(shape: Shape): number {
  const box = boxAround({ shape });
  return box.min.distanceTo(box.max) / 2;
}

export function supportOf(collider: Collider, direction: Vector3): Vector3 {
  const { shape } = collider;
  return toVector(libraryOf(shape).support(collider, toList(direction, shape.dimensions)));
}

/** Only a convex shape has a support function. */
export function isConvex(shape: Shape): boolean {
  try {
    supportOf({ shape }, new Vector3(1, 0, 0));
    return true;
  } catch (error) {
    if (error instanceof spatial.OsculateError) return false;
    throw error;
  }
}
