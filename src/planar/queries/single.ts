// The queries of one collider.
import { readObject, readReach } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import { Scratch } from '../../base/scratch.ts';
import type { Bounds, ClosestPoint, Ray, RayHit, Vec2, VectorLike } from '../../base/types.ts';
import { Vector } from '../math/vector.ts';
import { bearing, type Core } from '../shapes/core.ts';
import { Finding, RayQuery } from '../shapes/engine.ts';
import { coreBounds } from '../shapes/extent.ts';
import { Placed, readDirection, readPoint } from '../shapes/placed.ts';
import { type Collider, convexCore } from '../shapes/shape.ts';
import { closestOnCore } from '../solvers/point.ts';
import { rayCore } from '../solvers/rays.ts';
import { readOptions } from './options.ts';
import { createBounds, createClosestPoint, createRayHit, createVector, isVector, refuseOut } from './results.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: new Placed(),
  first: new Vector(),
  second: new Vector(),
  finding: new Finding(),
  local: new RayQuery(),
}));

/** The farthest point of a convex collider along a direction. */
export function support(collider: Collider, direction: VectorLike, out: number[] = createVector()): Vec2 {
  const { placed, first: along, second: point } = scratch.get();
  const { shape, frame } = placed.read(collider, 'collider');
  const core = convexCore(shape, 'collider.shape');
  frame.unrotate(readDirection(direction, 'direction', along, 'INVALID_ARGUMENT'), along);
  if (!isVector(out)) refuse('INVALID_ARGUMENT', 'out', 'an array [x, y]', out);
  return frame.toWorld(core.support(along, point).addScaled(point, along, core.radius), point).store(out as Vec2);
}

/** For a hull: the index, among the points that it was given, of the farthest one along a direction. */
export function supportVertex(collider: Collider, direction: VectorLike): number {
  const { placed, first: along } = scratch.get();
  const { shape, frame, core } = placed.read(collider, 'collider');
  if (!core?.sources) {
    throw new OsculateError('UNSUPPORTED', `supportVertex takes a convexHull, but got a ${shape.type}. Use support.`);
  }
  frame.unrotate(readDirection(direction, 'direction', along, 'INVALID_ARGUMENT'), along);
  return core.sources[core.farthest(bearing(along.x, along.y)) % core.count];
}

/** The tight axis-aligned box around a collider. A half-space's has infinite sides. */
export function bounds(collider: Collider, out: Bounds<Vec2> = createBounds()): Bounds<Vec2> {
  const { placed, first: min, second: max } = scratch.get();
  const { shape, frame, core } = placed.read(collider, 'collider');
  if (!isVector(out?.min) || !isVector(out.max)) refuse('INVALID_ARGUMENT', 'out', '{ min: [x, y], max: [x, y] }', out);
  if (core !== null) coreBounds(core, frame, min, max);
  else shape.engine?.bounds(placed, min, max);
  min.store(out.min);
  max.store(out.max);
  return out;
}

/** The nearest point of a collider's boundary, and the signed distance to it: negative inside a solid. */
export function closestPoint(
  collider: Collider,
  point: VectorLike,
  options?: { out?: ClosestPoint<Vec2> },
): ClosestPoint<Vec2> {
  const { out = createClosestPoint() } = readOptions(options, '{ out }');
  const { placed, first: local, finding } = scratch.get();
  const { shape, frame, core } = placed.read(collider, 'collider');
  frame.toLocal(readPoint(point, 'point', local), local);
  if (!isVector(out?.point) || !isVector(out.normal)) refuseOut(out, 'createClosestPoint');
  if (core !== null) closestOnCore(core, local, finding);
  else shape.engine?.closestPoint(shape, local, finding);
  out.distance = finding.distance + 0;
  out.error = finding.error;
  frame.toWorld(finding.pointA, local).store(out.point);
  frame.rotate(finding.normal, local).store(out.normal);
  return out;
}

/** Where a ray first meets a collider, or null. From inside a solid the distance is 0, and the normal faces the ray. */
export function raycast(collider: Collider, ray: Ray, options?: { out?: RayHit<Vec2> }): RayHit<Vec2> | null {
  const { out } = readOptions(options, '{ out }');
  const { placed, first: origin, second: direction, local } = scratch.get();
  const { shape, frame, core } = placed.read(collider, 'collider');
  const { maxDistance } = readObject(ray, 'ray', '{ origin: [0, 0], direction: [1, 0] }', 'INVALID_ARGUMENT');
  frame.toLocal(readPoint(ray.origin, 'ray.origin', origin), local.origin);
  frame.unrotate(readDirection(ray.direction, 'ray.direction', direction, 'INVALID_ARGUMENT'), local.direction);
  local.reach = readReach(maxDistance, 'ray.maxDistance');
  local.part = local.edge = -1;
  if (out !== undefined && !(isVector(out?.point) && isVector(out.normal))) refuseOut(out, 'createRayHit');
  if (!(shape.engine?.raycast(shape, local) ?? rayCore(core as Core, local))) return null;
  const hit = out ?? createRayHit();
  hit.distance = local.reach + 0;
  origin.addScaled(origin, direction, local.reach).store(hit.point);
  frame.rotate(local.normal, direction).store(hit.normal);
  hit.part = local.part;
  hit.triangle = local.edge;
  return hit;
}
