// Plain results, and writing results into them.
import { refuse } from '../../core/errors.ts';
import { isWritableResult, isWritableVector } from '../../core/out.ts';
import type { Bounds, ClosestPoint, Impact, Penetration, RayHit, Separation, Vec2, Witness } from '../../core/types.ts';
import type { QueryResult } from '../convex/result.ts';

/** Starting from a fraction gives the array a double's layout, so that later writes do not convert it. */
export function createVector(): Vec2 {
  const vector: Vec2 = [0.5, 0.5];
  vector[0] = vector[1] = 0;
  return vector;
}

/** Makes an `out` for `distance`. */
export function createSeparation(): Separation<Vec2> {
  return {
    distance: Number.POSITIVE_INFINITY,
    error: 0,
    local: false,
    normal: createVector(),
    pointA: createVector(),
    pointB: createVector(),
    partA: -1,
    partB: -1,
    triangleA: -1,
    triangleB: -1,
  };
}

/** Makes an `out` for `penetration`. */
export function createPenetration(): Penetration<Vec2> {
  return {
    depth: 0,
    error: 0,
    local: false,
    normal: createVector(),
    pointA: createVector(),
    pointB: createVector(),
    partA: -1,
    partB: -1,
    triangleA: -1,
    triangleB: -1,
  };
}

/** Makes an `out` for `timeOfImpact`. */
export function createImpact(): Impact<Vec2> {
  const { depth: time, error: _error, local: _local, ...witness } = createPenetration();
  return { time, converged: true, ...witness };
}

/** Makes an `out` for `raycast`. */
export function createRayHit(): RayHit<Vec2> {
  return { distance: 0, point: createVector(), normal: createVector(), part: -1, triangle: -1 };
}

/** Makes an `out` for `closestPoint`. */
export function createClosestPoint(): ClosestPoint<Vec2> {
  return { distance: 0, error: 0, point: createVector(), normal: createVector() };
}

/** Makes an `out` for `bounds`. */
export function createBounds(): Bounds<Vec2> {
  return { min: createVector(), max: createVector() };
}

export function isVector(value: number[] | undefined): boolean {
  return isWritableVector(value, 2);
}

export function refuseOut(out: unknown, maker: string): never {
  refuse('INVALID_ARGUMENT', 'out', `made by ${maker}() of 'osculate/2d', and not frozen`, out);
}

export function checkWitness(out: Witness<Vec2> | undefined, maker: string): void {
  if (out === undefined || (isWritableResult(out, 2) && isVector(out.pointA) && isVector(out.pointB))) return;
  refuseOut(out, maker);
}

export function writeWitness(result: QueryResult, out: Witness<Vec2>): void {
  result.normal.store(out.normal);
  result.pointA.store(out.pointA);
  result.pointB.store(out.pointB);
  out.partA = result.partA;
  out.partB = result.partB;
  out.triangleA = result.edgeA;
  out.triangleB = result.edgeB;
}
