// Leaves cover only boundaries, so they miss what lies wholly inside a solid.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { GapBound } from '../../bvh/gap-bound.ts';
import type { Bvh } from '../../bvh/obb-tree.ts';
import { pointBvh } from '../../bvh/splitters.ts';
import { Scratch } from '../../core/context.ts';
import { type Geometry, GeometryKind } from '../../geometry/geometry.ts';
import { IDENTITY, Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';

/** With more sample points than this, those near the other geometry are found through a BVH. */
const MOST_SCANNED = 32;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  point: new Vector(),
  inverse: new Transform(),
  traversal: new DualTraversal(new GapBound()),
}));

const sampleTrees = /* @__PURE__ */ new WeakMap<Float64Array, Bvh>();

/** For geometries whose boundaries are apart: whether a connected part of one lies inside the other. */
export function isContained({ a, b, transform }: Pick<SubShapePair, 'a' | 'b' | 'transform'>): boolean {
  if (a.geometry.encloses && holdsAny(a.geometry, b.geometry.samplePoints, transform)) return true;
  if (!b.geometry.encloses) return false;
  return holdsAny(b.geometry, a.geometry.samplePoints, scratch.get().inverse.setRelative(transform, IDENTITY));
}

/** `transform` takes the points into the solid's space. */
function holdsAny(solid: Geometry, points: Float64Array, transform: Transform): boolean {
  const { point, traversal } = scratch.get();
  if (points.length <= 3 * MOST_SCANNED || solid.unbounded || solid.kind === GeometryKind.HalfSpace) {
    for (let at = 0; at < points.length; at += 3) {
      if (solid.contains(transform.transformPoint(point.load(points, at), point))) return true;
    }
    return false;
  }
  if (!sampleTrees.has(points)) sampleTrees.set(points, pointBvh(points, 0));
  traversal.bound.transform = transform;
  traversal.bound.cutoff = 0;
  traversal.start(rootOf(solid.bvh), sampleTrees.get(points) as Bvh);
  while (traversal.next()) {
    if (solid.contains(transform.transformPoint(point.load(points, 3 * traversal.leafB), point))) return true;
  }
  return false;
}

/** A BVH's first box alone, which holds its inside as well as its leaves. */
function rootOf({ boxes }: Bvh): Bvh {
  return { boxes, boxAt: () => 0, leafAt: () => 0, firstChild: () => 0 };
}
