// How far one collider reaches: along a direction, and along the world's axes.
import { Scratch } from '../../core/context.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type { Bounds, Vec2, VectorLike } from '../../core/types.ts';
import { pseudoAngle } from '../convex/core.ts';
import { coreBounds } from '../convex/extent.ts';
import { readCollider, readDirection } from '../geometry/collider.ts';
import { type Collider, convexCore, Placed } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { createBounds, createVector, isVector } from './results.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: new Placed(),
  first: new Vector(),
  second: new Vector(),
}));

/** The farthest point of a convex collider along a direction. */
export function support(collider: Collider, direction: VectorLike, out: number[] = createVector()): Vec2 {
  const { placed, first: along, second: point } = scratch.get();
  const { shape, transform } = readCollider(collider, 'collider', placed);
  const core = convexCore(shape, 'collider.shape');
  transform.unrotate(readDirection(direction, 'direction', along, 'INVALID_ARGUMENT'), along);
  if (!isVector(out)) refuse('INVALID_ARGUMENT', 'out', 'an array [x, y]', out);
  return transform
    .transformPoint(core.support(along, point).addScaled(point, along, core.radius), point)
    .store(out as Vec2);
}

/** For a hull: the index, among the points that it was given, of the farthest one along a direction. */
export function supportVertex(collider: Collider, direction: VectorLike): number {
  const { placed, first: along } = scratch.get();
  const { shape, transform, core } = readCollider(collider, 'collider', placed);
  if (!core?.sources) {
    throw new OsculateError('UNSUPPORTED', `supportVertex takes a convexHull, but got a ${shape.type}. Use support.`);
  }
  transform.unrotate(readDirection(direction, 'direction', along, 'INVALID_ARGUMENT'), along);
  return core.sources[core.farthest(pseudoAngle(along.x, along.y)) % core.count];
}

/** The tight axis-aligned box around a collider. A half-space's has infinite sides. */
export function bounds(collider: Collider, out: Bounds<Vec2> = createBounds()): Bounds<Vec2> {
  const { placed, first: min, second: max } = scratch.get();
  const { shape, transform, core } = readCollider(collider, 'collider', placed);
  if (!isVector(out?.min) || !isVector(out.max)) refuse('INVALID_ARGUMENT', 'out', '{ min: [x, y], max: [x, y] }', out);
  if (core !== null) coreBounds(core, transform, min, max);
  else shape.geometry?.bounds(transform, min, max);
  min.store(out.min);
  max.store(out.max);
  return out;
}
