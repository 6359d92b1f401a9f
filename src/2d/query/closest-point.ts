import { Scratch } from '../../core/context.ts';
import { isWritableResult } from '../../core/out.ts';
import type { ClosestPoint, Vec2, VectorLike } from '../../core/types.ts';
import { QueryResult } from '../convex/result.ts';
import { closestOnCore } from '../convex/solvers/point.ts';
import { readCollider, readPoint } from '../geometry/collider.ts';
import { type Collider, Placed } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { readOptions } from './pair-query.ts';
import { createClosestPoint, isVector, refuseOut } from './results.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: new Placed(),
  local: new Vector(),
  result: new QueryResult(),
}));

/** The nearest point of a collider's boundary, and the signed distance to it: negative inside a solid. */
export function closestPoint(
  collider: Collider,
  point: VectorLike,
  options?: { out?: ClosestPoint<Vec2> },
): ClosestPoint<Vec2> {
  const { out = createClosestPoint() } = readOptions(options, '{ out }');
  const { placed, local, result } = scratch.get();
  const { geometry, transform, core } = readCollider(collider, 'collider', placed);
  transform.inverseTransformPoint(readPoint(point, 'point', local), local);
  if (!isVector(out?.point) || !isWritableResult(out, 2)) refuseOut(out, 'createClosestPoint');
  if (core !== null) closestOnCore(core, local, result);
  else geometry?.closestPoint(local, result);
  out.distance = result.distance + 0;
  out.error = result.error;
  transform.transformPoint(result.pointA, local).store(out.point);
  transform.rotate(result.normal, local).store(out.normal);
  return out;
}
