import { refuseReach } from '../base/checks.ts';
import { refuse } from '../base/errors.ts';
import { Scratch } from '../base/scratch.ts';
import type { Ray, RayHit } from '../base/types.ts';
import { Vector } from '../math/vector.ts';
import { createPlaced, readCollider, readDirection, readPoint } from '../shapes/collider.ts';
import { type Engine, Finding, type RayQuery } from '../shapes/engine.ts';
import type { Collider } from '../shapes/shape.ts';
import { raycastCore } from '../solvers/ray.ts';
import { checkOptions } from './pair-query.ts';
import { createRayHit, isVec3, refuseOut, writeVector } from './results.ts';

/** Options of `raycast`. */
export interface RaycastOptions {
  /** Written and returned in place of a new result. Make one with `createRayHit`. */
  out?: RayHit;
}

class LocalRay implements RayQuery {
  readonly origin = new Vector();
  readonly direction = new Vector();
  maxDistance = Number.POSITIVE_INFINITY;
  readonly finding = new Finding();
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: createPlaced(),
  origin: new Vector(),
  direction: new Vector(),
  local: new LocalRay(),
}));

/** Where a ray first meets a collider, or null. From inside a solid the distance is 0 and the normal opposes the ray. */
export function raycast(collider: Collider, ray: Ray, options?: RaycastOptions): RayHit | null {
  const { placed, origin, direction, local } = scratch.get();
  readCollider(collider, 'collider', placed);
  if (typeof ray !== 'object' || ray === null) refuse('INVALID_ARGUMENT', 'ray', '{ origin, direction }', ray);
  const { shape, frame } = placed;
  frame.toLocal(readPoint(ray.origin, 'ray.origin', origin), local.origin);
  frame.unrotate(readDirection(ray.direction, 'ray.direction', direction), local.direction);
  const { maxDistance = Number.POSITIVE_INFINITY } = ray;
  if (typeof maxDistance !== 'number' || !(maxDistance >= 0)) refuseReach(maxDistance, 'ray.maxDistance');
  local.maxDistance = maxDistance;
  if (options !== undefined) checkOptions(options);
  const given = options?.out;
  if (given !== undefined && !(isVec3(given?.point) && isVec3(given.normal))) refuseOut(given, 'createRayHit');

  const { finding } = local;
  finding.partA = finding.triangleA = -1;
  if (!(shape.core ? raycastCore(shape.core, local) : (shape.engine as Engine).raycast(shape, local))) return null;
  const out = given ?? createRayHit();
  const { distance } = finding;
  out.distance = distance;
  origin.x += distance * direction.x;
  origin.y += distance * direction.y;
  origin.z += distance * direction.z;
  writeVector(origin, out.point);
  writeVector(frame.rotate(finding.normal, direction), out.normal);
  out.part = finding.partA;
  out.triangle = finding.triangleA;
  return out;
}
