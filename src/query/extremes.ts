// How far one collider reaches: along a direction, and along the world's axes.

import type { Core } from '../convex/core.ts';
import { coreBounds } from '../convex/extent.ts';
import { needsUnit, roundedSupport } from '../convex/support.ts';
import { Scratch } from '../core/context.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import type { Bounds, Vec3, VectorLike } from '../core/types.ts';
import { createPlaced, readCollider, readDirection, readPoint, requireCore } from '../geometry/collider.ts';
import { BaseShape, type Collider, type Engine } from '../geometry/shape.ts';
import type { SubShapeTree } from '../geometry/sub-shapes.ts';
import { Vector } from '../math/vector.ts';
import { createBounds, createVec3, isVec3, refuseOut, writeVector } from './results.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: createPlaced(),
  along: new Vector(),
  point: new Vector(),
  min: new Vector(),
  max: new Vector(),
}));

/** A look-up in a support field takes less time than turning a vector, so a collider without a pose is spared that. */
const needsReading = (collider: Collider): boolean =>
  !(collider?.shape instanceof BaseShape) || collider.position !== undefined || collider.rotation !== undefined;

function readAlong(core: Core, direction: VectorLike, out: Vector): void {
  if (needsUnit(core, readPoint(direction, 'direction', out))) readDirection(direction, 'direction', out);
}

/** The point of a convex collider that is farthest along a direction. */
export function support(collider: Collider, direction: VectorLike, out: number[] = createVec3()): Vec3 {
  const { placed, along, point } = scratch.get();
  const posed = needsReading(collider);
  if (posed) readCollider(collider, 'collider', placed);
  const core = requireCore(collider.shape, 'collider.shape', 'support');
  readAlong(core, direction, along);
  if (!isVec3(out)) refuse('INVALID_ARGUMENT', 'out', 'an array [x, y, z]', out);
  roundedSupport(core, posed ? placed.transform.unrotate(along, along) : along, point);
  return writeVector(posed ? placed.transform.transformPoint(point, point) : point, out);
}

/** For a hull, also a scaled or rounded one: the index, among the points given to it, of the farthest along a direction. */
export function supportVertex(collider: Collider, direction: VectorLike): number {
  const { placed, along } = scratch.get();
  const posed = needsReading(collider);
  if (posed) readCollider(collider, 'collider', placed);
  const { core } = collider.shape;
  if (core?.pointAlong) {
    readAlong(core, direction, along);
    return core.pointAlong(posed ? placed.transform.unrotate(along, along) : along);
  }
  throw new OsculateError(
    'UNSUPPORTED',
    `supportVertex needs a convexHull, but collider.shape is a ${collider.shape.type}. Use support for the point itself.`,
  );
}

/** The axis-aligned box around a collider. An unbounded shape has infinite sides. */
export function bounds(collider: Collider, out: Bounds = createBounds()): Bounds {
  const { placed, min, max } = scratch.get();
  readCollider(collider, 'collider', placed);
  if (out === null || !isVec3(out.min) || !isVec3(out.max)) refuseOut(out, 'createBounds');
  const { core, engine, tree } = placed.shape;
  if (core) coreBounds(core, placed.transform, min, max);
  else (engine as Engine).bounds(tree as SubShapeTree, placed.transform, min, max);
  writeVector(min, out.min);
  writeVector(max, out.max);
  return out;
}
