import { RayQuery } from '../convex/result.ts';
import { raycastCore } from '../convex/solvers/ray.ts';
import { refuseReach } from '../core/checks.ts';
import { Scratch } from '../core/context.ts';
import { refuse } from '../core/errors.ts';
import { isWritableResult } from '../core/out.ts';
import type { Ray, RayHit } from '../core/types.ts';
import { createPlaced, readCollider, readDirection, readPoint } from '../geometry/collider.ts';
import type { Collider, Engine } from '../geometry/shape.ts';
import type { SubShapeTree } from '../geometry/sub-shapes.ts';
import { Vector } from '../math/vector.ts';
import { checkOptions } from './pair-query.ts';
import { createRayHit, isVec3, refuseOut, writeVector } from './results.ts';

/** Options of `raycast`. */
export interface RaycastOptions {
  /** Written and returned in place of a new result. Make one with `createRayHit`. */
  out?: RayHit;
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: createPlaced(),
  origin: new Vector(),
  direction: new Vector(),
  local: new RayQuery(),
}));

/** Where a ray first meets a collider, or null. From inside a solid the distance is 0 and the normal opposes the ray. */
export function raycast(collider: Collider, ray: Ray, options?: RaycastOptions): RayHit | null {
  const { placed, origin, direction, local } = scratch.get();
  readCollider(collider, 'collider', placed);
  if (typeof ray !== 'object' || ray === null) refuse('INVALID_ARGUMENT', 'ray', '{ origin, direction }', ray);
  const { shape, transform } = placed;
  transform.inverseTransformPoint(readPoint(ray.origin, 'ray.origin', origin), local.origin);
  transform.unrotate(readDirection(ray.direction, 'ray.direction', direction), local.direction);
  const { maxDistance = Number.POSITIVE_INFINITY } = ray;
  if (typeof maxDistance !== 'number' || !(maxDistance >= 0)) refuseReach(maxDistance, 'ray.maxDistance');
  local.maxDistance = maxDistance;
  if (options !== undefined) checkOptions(options);
  const given = options?.out;
  if (given !== undefined && !(isVec3(given?.point) && isWritableResult(given, 3))) refuseOut(given, 'createRayHit');

  const { result } = local;
  result.partA = result.triangleA = -1;
  if (
    !(shape.core ? raycastCore(shape.core, local) : (shape.engine as Engine).raycast(shape.tree as SubShapeTree, local))
  )
    return null;
  const out = given ?? createRayHit();
  const { distance } = result;
  out.distance = distance;
  origin.x += distance * direction.x;
  origin.y += distance * direction.y;
  origin.z += distance * direction.z;
  writeVector(origin, out.point);
  writeVector(transform.rotate(result.normal, direction), out.normal);
  out.part = result.partA;
  out.triangle = result.triangleA;
  return out;
}
