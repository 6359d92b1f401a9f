// Ray casting by classification (Roth 1982): the solid can begin only where the ray crosses a primitive's boundary.

import { Traversal } from '../../bvh/traversal.ts';
import { RayQuery } from '../../convex/result.ts';
import { raycastCore } from '../../convex/solvers/ray.ts';
import { Scratch } from '../../core/context.ts';
import { HalfSpaceGeometry } from '../../geometry/half-space.ts';
import { Leaf } from '../../geometry/leaf.ts';
import { Vector } from '../../math/vector.ts';
import type { Primitive } from './tree.ts';

export interface Crossing {
  readonly distance: number;
  /** Against the ray. */
  readonly normal: Vector;
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  local: new RayQuery(),
  traversal: new Traversal(),
  spare: new Leaf(),
}));

/** Every place where a ray crosses the boundary of one of the primitives, nearest first. */
export function findCrossings(primitives: readonly Primitive[], ray: RayQuery): Crossing[] {
  const crossings: Crossing[] = [];
  const { local, traversal, spare } = scratch.get();
  const { origin, direction, result } = local;
  for (const { subShape } of primitives) {
    const { geometry, transform, core } = subShape;
    const add = (distance: number, outward: Vector): void => {
      const normal = transform.rotate(outward, new Vector());
      if (normal.dot(ray.direction) > 0) normal.negate(normal);
      if (distance > 0 && Number.isFinite(distance)) crossings.push({ distance, normal });
    };
    transform.inverseTransformPoint(ray.origin, origin);
    transform.unrotate(ray.direction, direction);
    if (geometry instanceof HalfSpaceGeometry) {
      add(-origin.dot(geometry.normal) / direction.dot(geometry.normal), geometry.normal);
    } else if (core === null) {
      traversal.cutoff = Number.POSITIVE_INFINITY;
      traversal.alongRay(geometry.bvh, origin, direction);
      while (traversal.next()) {
        if (!raycastCore(geometry.leaf(traversal.leaf, spare), local)) continue;
        spare.triangle.prepare();
        if (spare.triangle.hasArea) add(result.distance, spare.triangle.normal);
      }
    } else if (raycastCore(core, local)) {
      add(result.distance, result.normal);
      // The way out is the way in of a ray that comes back from beyond.
      const beyond = result.distance + 3 * core.size;
      origin.addScaled(origin, direction, beyond);
      direction.negate(direction);
      if (raycastCore(core, local)) add(beyond - result.distance, result.normal);
    }
  }
  return crossings.sort((one, other) => one.distance - other.distance);
}
