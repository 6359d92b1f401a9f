import { Scratch } from '../base/scratch.ts';
import type { ClosestPoint, VectorLike } from '../base/types.ts';
import { createPlaced, readCollider, readPoint } from '../shapes/collider.ts';
import { type Engine, Finding } from '../shapes/engine.ts';
import type { Collider } from '../shapes/shape.ts';
import { measure } from '../solvers/convex.ts';
import { ConvexPair } from '../solvers/pair.ts';
import { checkOptions } from './pair-query.ts';
import { createClosestPoint, isVec3, refuseOut, writeVector } from './results.ts';

/** Options of `closestPoint`. */
export interface ClosestPointOptions {
  /** Written and returned in place of a new result. Make one with `createClosestPoint`. */
  out?: ClosestPoint;
}

// A new pair's B is a point at its frame's origin.
const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: createPlaced(),
  pair: new ConvexPair(),
  finding: new Finding(),
}));

/** The nearest point on a collider's boundary, and the distance to it: negative from inside a solid. */
export function closestPoint(collider: Collider, point: VectorLike, options?: ClosestPointOptions): ClosestPoint {
  const { placed, pair, finding } = scratch.get();
  readCollider(collider, 'collider', placed);
  const { shape, frame } = placed;
  const local = frame.toLocal(readPoint(point, 'point', pair.frame.origin), pair.frame.origin);
  if (options !== undefined) checkOptions(options);
  const given = options?.out;
  if (given !== undefined && !(isVec3(given?.point) && isVec3(given.normal))) refuseOut(given, 'createClosestPoint');

  if (shape.core) {
    pair.a = shape.core;
    measure(pair);
  } else (shape.engine as Engine).closestPoint(shape, local, finding);
  const found = shape.core ? pair : finding;
  const out = given ?? createClosestPoint();
  out.distance = found.distance + 0;
  out.error = found.error;
  writeVector(frame.toOuter(found.pointA, local), out.point);
  writeVector(frame.rotate(found.normal, local), out.normal);
  return out;
}
