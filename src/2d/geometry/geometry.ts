import type { BoxTree } from '../../bvh/tree.ts';
import type { Core } from '../convex/core.ts';
import type { Matrix } from '../convex/modifiers.ts';
import type { QueryResult, RayQuery } from '../convex/result.ts';
import { closestOnCore } from '../convex/solvers/point.ts';
import { Transform } from '../math/transform.ts';
import type { Vector } from '../math/vector.ts';

/** Which algorithms a geometry takes. Of two, the dispatcher descends into the one that comes first here. */
export const enum GeometryKind {
  Compound,
  Polyline,
  Polygon,
  HalfSpace,
  Convex,
}

/** A placed shape, one of its children, or one edge of those. */
export class SubShape {
  /** What it is, or what it is an edge of. Null for a convex shape. */
  geometry: Geometry | null = null;
  /** Set when it is convex, as an edge is. */
  core: Core | null = null;
  readonly transform = new Transform();
  /** The top-level child that it belongs to, or -1. */
  part = -1;
  /** Which edge of `geometry` it is, or -1; and that edge by the caller's own numbering. */
  edge = -1;
  edgeNumber = -1;
  /** Tells the sub-shapes of one collider apart. */
  id = 0;

  get kind(): GeometryKind {
    return this.core === null ? (this.geometry as Geometry).kind : GeometryKind.Convex;
  }

  /** A convex core around all of it, or null if it has no bounds. */
  get convexHull(): Core | null {
    return this.core ?? (this.geometry as Geometry).convexHull;
  }

  copy(other: SubShape): this {
    this.geometry = other.geometry;
    this.core = other.core;
    this.transform.copy(other.transform);
    this.part = other.part;
    this.edge = other.edge;
    this.edgeNumber = other.edgeNumber;
    this.id = other.id;
    return this;
  }
}

/** Working memory for one sub-shape of a geometry. */
export interface Slot {
  readonly subShape: SubShape;
  /** To be rewritten by a geometry whose leaves have no cores of their own. */
  readonly core: Core;
  /** The region of interest, in the geometry's space. */
  readonly min: Vector;
  readonly max: Vector;
}

/** What the queries see of a shape that is not convex: a BVH over sub-shapes. */
export abstract class Geometry {
  abstract readonly kind: GeometryKind;
  abstract readonly bvh: BoxTree;
  /** How many sub-shapes follow those of the BVH, and have no bounds. */
  abstract readonly halfSpaceCount: number;
  /** How far from the origin the farthest of those has its boundary. */
  readonly halfSpaceReach: number = 0;
  /** A convex polygon around it, or null if it is unbounded. */
  abstract readonly convexHull: Core | null;

  /** Writes a sub-shape into the slot, whose `subShape` starts as a copy of the whole. */
  abstract placeSubShape(leaf: number, slot: Slot): void;
  abstract raycast(ray: RayQuery): boolean;
  /** Sets the signed `distance`, `error`, the boundary point `pointA` and the outward `normal`. */
  abstract closestPoint(point: Vector, result: QueryResult): void;
  /** A box around it when placed. Its sides may be infinite. */
  abstract bounds(transform: Transform, min: Vector, max: Vector): void;
  /** Under an invertible map. */
  abstract mapped(matrix: Matrix): Geometry;
  abstract rounded(radius: number): Geometry;
}

/**
 * The `error` of a point's depth that was measured to a boundary which other parts may cover. The way out is no longer
 * than that out of the convex hull.
 */
export function coveredDepthError(
  { convexHull }: Geometry,
  point: Vector,
  distance: number,
  spare: QueryResult,
): number {
  if (convexHull === null) return Number.POSITIVE_INFINITY;
  closestOnCore(convexHull, point, spare);
  return Math.max(distance - spare.distance + spare.error, 0);
}

/** Records which sub-shapes a result is about. */
export function label(result: QueryResult, a: SubShape, b: SubShape): void {
  result.partA = a.part;
  result.partB = b.part;
  result.edgeA = a.edgeNumber;
  result.edgeB = b.edgeNumber;
}

/** Copies a pair, moved so that A's position is the origin. Sub-shapes can then be placed without loss, however far out. */
export function centerOnA({ a, b }: { a: SubShape; b: SubShape }, nearA: SubShape, nearB: SubShape): void {
  nearA.copy(a).transform.origin.set(0, 0);
  nearB.copy(b).transform.origin.subtract(b.transform.origin, a.transform.origin);
}
