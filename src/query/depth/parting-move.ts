// Children or triangles may together sink deeper than any one of them does. What bounds their depth from above is the
// length of some move that is known to part the whole shapes.

import { Scratch } from '../../core/context.ts';
import { createPlaced } from '../../geometry/collider.ts';
import type { PairQuery, Placed } from '../../geometry/shape.ts';
import { treeOf } from '../../geometry/sub-shapes.ts';
import { Vector } from '../../math/vector.ts';
import { findIntersection } from '../visitors/intersection.ts';
import { lowestHeight } from '../visitors/single.ts';

/** The moves along the normal that are tried, as multiples of the deepest part's. */
const TRIALS = [1, 1.5, 4];

const scratch = /* @__PURE__ */ new Scratch(() => ({
  moved: createPlaced(),
  direction: new Vector(),
  up: new Vector(),
}));

/** `first` is a move along the result's normal that frees the deepest part. Infinite only if a shape has no end. */
export function findPartingMove({ a, b, result }: PairQuery, first: number): number {
  const { moved, direction } = scratch.get();
  const trial = { a, b: moved, maxDistance: 0, minDepth: 0, tolerance: -1, method: null, result };
  moved.shape = b.shape;
  let shortest = Number.POSITIVE_INFINITY;
  for (const times of TRIALS) {
    if (times * first >= shortest) return shortest;
    moved.transform.copy(b.transform).origin.addScaled(b.transform.origin, result.normal, times * first);
    if (!findIntersection(trial)) return times * first;
    if (times === 1) shortest = overlapAlong(a, b, result.normal);
  }
  // A heightfield can be left only upward.
  for (let i = 0; i < 2 && shortest === Number.POSITIVE_INFINITY; i++) {
    shortest = overlapAlong(a, b, (i === 0 ? a : b).transform.rotate(direction.set(0, 1 - 2 * i, 0), direction));
  }
  return shortest;
}

/** How far B must move along a unit vector to be wholly past A. */
function overlapAlong(a: Placed, b: Placed, direction: Vector): number {
  const { up } = scratch.get();
  const bottom = lowestHeight(treeOf(b.shape), b.transform.unrotate(direction, up));
  const top = -lowestHeight(treeOf(a.shape), a.transform.unrotate(up.negate(direction), up));
  return top - bottom + up.subtract(a.transform.origin, b.transform.origin).dot(direction);
}
