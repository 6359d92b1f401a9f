import { readObject, readReach } from '../../core/checks.ts';
import { Scratch } from '../../core/context.ts';
import { isWritableResult } from '../../core/out.ts';
import type { Ray, RayHit, Vec2 } from '../../core/types.ts';
import type { Core } from '../convex/core.ts';
import { RayQuery } from '../convex/result.ts';
import { rayCore } from '../convex/solvers/rays.ts';
import { readCollider, readDirection, readPoint } from '../geometry/collider.ts';
import { type Collider, Placed } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { readOptions } from './pair-query.ts';
import { createRayHit, isVector, refuseOut } from './results.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: new Placed(),
  origin: new Vector(),
  direction: new Vector(),
  local: new RayQuery(),
}));

/** Where a ray first meets a collider, or null. From inside a solid the distance is 0, and the normal faces the ray. */
export function raycast(collider: Collider, ray: Ray, options?: { out?: RayHit<Vec2> }): RayHit<Vec2> | null {
  const { out } = readOptions(options, '{ out }');
  const { placed, origin, direction, local } = scratch.get();
  const { geometry, transform, core } = readCollider(collider, 'collider', placed);
  const { maxDistance } = readObject(ray, 'ray', '{ origin: [0, 0], direction: [1, 0] }', 'INVALID_ARGUMENT');
  transform.inverseTransformPoint(readPoint(ray.origin, 'ray.origin', origin), local.origin);
  transform.unrotate(readDirection(ray.direction, 'ray.direction', direction, 'INVALID_ARGUMENT'), local.direction);
  local.maxDistance = readReach(maxDistance, 'ray.maxDistance');
  local.part = local.edge = -1;
  if (out !== undefined && !(isVector(out?.point) && isWritableResult(out, 2))) refuseOut(out, 'createRayHit');
  if (!(geometry?.raycast(local) ?? rayCore(core as Core, local))) return null;
  const hit = out ?? createRayHit();
  hit.distance = local.maxDistance + 0;
  origin.addScaled(origin, direction, local.maxDistance).store(hit.point);
  transform.rotate(local.normal, direction).store(hit.normal);
  hit.part = local.part;
  hit.triangle = local.edge;
  return hit;
}
