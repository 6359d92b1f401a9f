// All that the depth search asks of a geometry that is known by its distances.

import type { QueryResult } from '../../convex/result.ts';
import type { Cell } from '../../geometry/cell.ts';
import type { TriangleGeometry } from '../../geometry/triangles.ts';
import type { Transform } from '../../math/transform.ts';
import type { Vector } from '../../math/vector.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';

/**
 * A convex function that is nowhere less than the depth in a solid, which is minus the signed distance. Being convex, it
 * is greatest over a cell at one of the corners.
 */
export interface DepthBound {
  /** At a point of the solid's own space. */
  measure(point: Vector): number;
  /** Left by `measure`. */
  readonly slope: Vector;
  /** Whether the whole solid lies behind the plane through a sample's `pointA`, across its `normal`. */
  isBeyond(sample: QueryResult): boolean;
}

/** Every method is optional: `closestPoint` alone is enough, and these make the search quicker. */
export interface Solid {
  /**
   * A `closestPoint` that may be out by `tolerance` or more, so long as `error` covers that. Returns a bound that is tight near the point.
   * `spare` is one that some solid returned earlier, and may be reused if it is of the right class.
   */
  sample?(point: Vector, out: QueryResult, spare: DepthBound | null, tolerance: number): DepthBound;
  /** Triangles that stand in for it to within their `deflection`, for the samples that may be so rough. */
  facets?(): TriangleGeometry | null;
  /** Cells that hold the solid's part of one, without a point that is outside; or null. All are beyond `transform`. */
  carve?(cell: Cell, transform: Transform, point: Vector): Cell[] | null;
  /** The most that the depth of a pair can be, by some quick means, or infinity. The point is the deepest so far. */
  maxDepth?(pair: SubShapePair, point: Vector): number;
  /** Sets the normal of a pair that touches, without depth, at its result's `pointA`. */
  findContactNormal?(pair: SubShapePair): void;
}
