// Plain results, and writing findings into them.
import { refuse } from '../../base/errors.ts';
import type { Bounds, ClosestPoint, Impact, Penetration, RayHit, Separation, Vec2, Witness } from '../../base/types.ts';
import type { Finding } from '../shapes/engine.ts';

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
  const { depth: time, error: _, ...witness } = createPenetration();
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
  return typeof value === 'object' && value !== null && value.length === 2;
}

export function refuseOut(out: unknown, maker: string): never {
  refuse('INVALID_ARGUMENT', 'out', `made by ${maker}() of 'osculate/2d'`, out);
}

export function checkWitness(out: Witness<Vec2> | undefined, maker: string): void {
  if (out === undefined || (isVector(out?.normal) && isVector(out.pointA) && isVector(out.pointB))) return;
  refuseOut(out, maker);
}

export function writeWitness(finding: Finding, out: Witness<Vec2>): void {
  finding.normal.store(out.normal);
  finding.pointA.store(out.pointA);
  finding.pointB.store(out.pointB);
  out.partA = finding.partA;
  out.partB = finding.partB;
  out.triangleA = finding.edgeA;
  out.triangleB = finding.edgeB;
}
