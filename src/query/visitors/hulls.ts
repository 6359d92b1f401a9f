// Short cuts for two composites. Convex hulls are never farther apart than what they hold, and often exactly as far. One
// run of GJK then stands in for a traversal, which is at its slowest across a wide gap: many leaves are all but as near.

import { Obb, obbContains, transformObb } from '../../bvh/obb.ts';
import { ObbGap } from '../../bvh/obb-gap.ts';
import { QueryResult } from '../../convex/result.ts';
import { measure, touches } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { Scratch } from '../../core/context.ts';
import type { SubShape } from '../../geometry/sub-shapes.ts';
import { TriangleGeometry } from '../../geometry/triangles.ts';
import { Vector } from '../../math/vector.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';

export const enum HullAnswer {
  Undecided,
  /** The geometries are beyond the pair's `maxDistance`. */
  Beyond,
  /** The pair's result holds their distance. */
  Found,
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  roots: new ObbGap(),
  convex: new ConvexPair(),
  point: new Vector(),
  nearest: new QueryResult(),
}));

/** Whether one box around each geometry shows them to be beyond the pair's `maxDistance`. */
export function rootsApart({ a, b, transform, maxBareDistance }: SubShapePair): boolean {
  const { roots } = scratch.get();
  roots.cutoff = maxBareDistance;
  transformObb(b.geometry.bvh.boxes, 0, transform, roots.box);
  roots.measure(a.geometry.bvh.boxes, 0);
  return roots.gap > roots.cutoff && !a.geometry.unbounded && !b.geometry.unbounded;
}

/** Whether their hulls do. */
export function hullsApart(pair: SubShapePair): boolean {
  const hulls = placeHulls(pair);
  return hulls !== null && !touches(hulls);
}

export function measureHulls(pair: SubShapePair): HullAnswer {
  // Only an overlap is wanted, and the depth of the hulls would say nothing of it.
  if (pair.maxDistance + pair.radius === 0) return hullsApart(pair) ? HullAnswer.Beyond : HullAnswer.Undecided;
  const hulls = placeHulls(pair);
  if (hulls === null) return HullAnswer.Undecided;
  if (!measure(hulls)) return HullAnswer.Beyond;
  const { a, b, transform, result, radius, roundOff, tolerance } = pair;
  const slack = hulls.error + tolerance / 8;
  // Near contact the leaves decide, as they do for `intersects`.
  if (Math.min(hulls.distance, Math.abs(hulls.distance - radius)) <= 3 * slack + roundOff) return HullAnswer.Undecided;
  const { point, nearest } = scratch.get();
  result.take(hulls);
  if (!liesOn(a, hulls.pointA, slack, nearest)) return HullAnswer.Undecided;
  result.leafA = nearest.triangleA;
  result.upper += nearest.distance;
  if (!liesOn(b, transform.inverseTransformPoint(hulls.pointB, point), slack, nearest)) return HullAnswer.Undecided;
  result.leafB = nearest.triangleA;
  result.upper += nearest.distance;
  return HullAnswer.Found;
}

/** Null where a geometry has no hull, or where one is within the other's box and so the hulls are unlikely to help. */
function placeHulls({ a, b, transform, maxBareDistance, solverTolerance }: SubShapePair): ConvexPair | null {
  const { convexHull: hullA } = a.geometry;
  const { convexHull: hullB } = b.geometry;
  if (hullA === null || hullB === null) return null;
  const { convex, point } = scratch.get();
  const boxA = a.geometry.bvh.boxes;
  const boxB = b.geometry.bvh.boxes;
  if (obbContains(boxA, transform.transformPoint(point.load(boxB, Obb.Center), point))) return null;
  if (obbContains(boxB, transform.inverseTransformPoint(point.load(boxA, Obb.Center), point))) return null;
  convex.a = hullA();
  convex.b = hullB();
  convex.transform.copy(transform);
  convex.maxDistance = maxBareDistance;
  // Its error counts three times: once for the hulls, and once for how far each point may be from its geometry.
  convex.tolerance = solverTolerance / 4;
  return convex;
}

/** Whether a point of a hull is on the geometry itself, and not over a hollow. */
function liesOn({ geometry }: SubShape, point: Vector, slack: number, out: QueryResult): boolean {
  if (geometry instanceof TriangleGeometry) return geometry.findNearest(point, slack, out);
  out.distance = out.triangleA = 0;
  return true;
}
