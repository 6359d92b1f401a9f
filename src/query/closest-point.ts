import { QueryResult } from '../convex/result.ts';
import { measure } from '../convex/solvers/convex.ts';
import { ConvexPair } from '../convex/solvers/pair.ts';
import { Scratch } from '../core/context.ts';
import { isWritableResult } from '../core/out.ts';
import type { ClosestPoint, VectorLike } from '../core/types.ts';
import { createPlaced, readCollider, readPoint } from '../geometry/collider.ts';
import type { Collider, Engine } from '../geometry/shape.ts';
import type { SubShapeTree } from '../geometry/sub-shapes.ts';
import { checkOptions } from './pair-query.ts';
import { createClosestPoint, isVec3, refuseOut, writeVector } from './results.ts';

/** Options of `closestPoint`. */
export interface ClosestPointOptions {
  /** Written and returned in place of a new result. Make one with `createClosestPoint`. */
  out?: ClosestPoint;
}

// A new pair's B is a point at the origin of its transform.
const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: createPlaced(),
  pair: new ConvexPair(),
  result: new QueryResult(),
}));

/** The nearest point on a collider's boundary, and the distance to it: negative from inside a solid. */
export function closestPoint(collider: Collider, point: VectorLike, options?: ClosestPointOptions): ClosestPoint {
  const { placed, pair, result } = scratch.get();
  readCollider(collider, 'collider', placed);
  const { shape, transform } = placed;
  const local = transform.inverseTransformPoint(
    readPoint(point, 'point', pair.transform.origin),
    pair.transform.origin,
  );
  if (options !== undefined) checkOptions(options);
  const given = options?.out;
  if (given !== undefined && !(isVec3(given?.point) && isWritableResult(given, 3)))
    refuseOut(given, 'createClosestPoint');

  if (shape.core) {
    pair.a = shape.core;
    measure(pair);
  } else (shape.engine as Engine).closestPoint(shape.tree as SubShapeTree, local, result);
  const found = shape.core ? pair : result;
  const out = given ?? createClosestPoint();
  out.distance = found.distance + 0;
  out.error = found.error;
  writeVector(transform.transformPoint(found.pointA, local), out.point);
  writeVector(transform.rotate(found.normal, local), out.normal);
  return out;
}
