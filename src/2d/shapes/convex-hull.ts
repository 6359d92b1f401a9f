import { readObject, readPoints } from '../../core/checks.ts';
import type { PointList } from '../../core/types.ts';
import { hullCore } from '../convex/hull-core.ts';
import { BaseConvexShape } from '../geometry/shape.ts';

/** The convex hull of some points. */
export class ConvexHull extends BaseConvexShape {
  declare readonly type: 'convexHull';

  /** A copy of the corners, flat and anticlockwise. */
  override get vertices(): Float64Array {
    return this.core.corners();
  }

  /** Zero for a point or a segment. */
  get area(): number {
    return signedArea(this.vertices);
  }

  /** The edges, anticlockwise, as pairs of indices into `vertices`. A point has none, and a segment its two sides. */
  get faces(): number[][] {
    const { count } = this.core;
    return count < 2 ? [] : Array.from({ length: count }, (_, i) => [i, (i + 1) % count]);
  }

  /** `area`, by the name that it has in 3D. */
  get volume(): number {
    return this.area;
  }
}

/** The hull of any cloud: one point, a segment, repeated or collinear points. */
export function convexHull(options: { points: PointList }): ConvexHull {
  const given = readObject(options, 'convexHull options', '{ points: [[0, 0], [1, 0], [0, 1]] }');
  const fields = { type: 'convexHull', points: readPoints(given.points, 'points', 2) };
  return new ConvexHull(fields, hullCore(fields.points, 0), null, null);
}

/** @internal Of a ring of flat points: positive when it goes anticlockwise. */
export function signedArea(ring: ArrayLike<number>): number {
  let twice = 0;
  for (let i = 4; i < ring.length; i += 2) {
    twice += (ring[i - 2] - ring[0]) * (ring[i + 1] - ring[1]) - (ring[i - 1] - ring[1]) * (ring[i] - ring[0]);
  }
  return twice / 2;
}
