// Results as plain data: making them, checking a caller's `out`, and writing into one.

import type { QueryResult } from '../convex/result.ts';
import { refuse } from '../core/errors.ts';
import { isWritableResult, isWritableVector } from '../core/out.ts';
import type { Bounds, ClosestPoint, Penetration, RayHit, Separation, Vec3, Witness } from '../core/types.ts';
import type { Vector } from '../math/vector.ts';

/** Zeros in an array that already holds doubles, so that writing a fraction into it allocates nothing. */
export function createVec3(): Vec3 {
  const vector: Vec3 = [0.5, 0, 0];
  vector[0] = 0;
  return vector;
}

/** Makes an `out` for `distance`. */
export function createSeparation(): Separation {
  return {
    distance: Number.POSITIVE_INFINITY,
    error: 0,
    local: false,
    normal: createVec3(),
    pointA: createVec3(),
    pointB: createVec3(),
    partA: -1,
    partB: -1,
    triangleA: -1,
    triangleB: -1,
  };
}

/** Makes an `out` for `penetration`. */
export function createPenetration(): Penetration {
  return {
    depth: 0,
    error: 0,
    local: false,
    normal: createVec3(),
    pointA: createVec3(),
    pointB: createVec3(),
    partA: -1,
    partB: -1,
    triangleA: -1,
    triangleB: -1,
  };
}

/** Makes an `out` for `raycast`. */
export function createRayHit(): RayHit {
  return { distance: Number.POSITIVE_INFINITY, point: createVec3(), normal: createVec3(), part: -1, triangle: -1 };
}

/** Makes an `out` for `closestPoint`. */
export function createClosestPoint(): ClosestPoint {
  return { distance: Number.POSITIVE_INFINITY, error: 0, point: createVec3(), normal: createVec3() };
}

/** Makes an `out` for `bounds`. */
export function createBounds(): Bounds {
  return { min: createVec3(), max: createVec3() };
}

export function isVec3(value: number[] | undefined): value is Vec3 {
  return isWritableVector(value, 3);
}

/** Refuses an `out` that lacks a witness's vectors, before anything is written. */
export function checkWitness(out: Witness | undefined, maker: string): void {
  if (out === undefined || (isWritableResult(out, 3) && isVec3(out.pointA) && isVec3(out.pointB))) return;
  refuseOut(out, maker);
}

export function refuseOut(out: unknown, maker: string): never {
  refuse('INVALID_ARGUMENT', 'out', `an object made by ${maker}(), and not frozen`, out);
}

/** Adding zero turns -0 into 0, which prints and compares as people expect. */
export function writeVector(vector: Vector, out: Vec3): Vec3 {
  out[0] = vector.x + 0;
  out[1] = vector.y + 0;
  out[2] = vector.z + 0;
  return out;
}

export function writeWitness(result: QueryResult, out: Witness): void {
  writeVector(result.normal, out.normal);
  writeVector(result.pointA, out.pointA);
  writeVector(result.pointB, out.pointB);
  out.partA = result.partA;
  out.partB = result.partB;
  out.triangleA = result.triangleA;
  out.triangleB = result.triangleB;
}
