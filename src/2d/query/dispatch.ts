// The dispatcher: the only code that looks at the kinds of a pair. It descends into two shapes by turns, and hands a
// visitor each pair of sub-shapes that the visitor's cutoff cannot rule out.

import { OsculateError } from '../../core/errors.ts';
import { mix } from '../../core/manifolds.ts';
import { Traversal } from '../bvh/traversal.ts';
import { Core } from '../convex/core.ts';
import { coreBounds } from '../convex/extent.ts';
import { SUPPORT_ROUND_OFF } from '../convex/solvers/tolerances.ts';
import { centerOnA, type Geometry, GeometryKind, type Slot, SubShape } from '../geometry/geometry.ts';
import { type HalfSpaceGeometry, halfSpaceOf } from '../geometry/half-space.ts';
import { outlineOf, Sides } from '../geometry/outline.ts';
import type { PairQuery } from '../geometry/shape.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';

/** One query. */
export interface PairVisitor {
  /** Sub-shapes that are farther apart are passed over. It only shrinks, and minus infinity ends the query. */
  cutoff: number;
  convexPair(a: SubShape, b: SubShape): void;
  /** The other side is convex or an outline. A visitor without this gets the half-space as a large square. */
  halfSpacePair?(a: SubShape, b: SubShape, halfSpace: HalfSpaceGeometry, ofA: boolean): void;
  /** One side is a polygon, whose edges do not cover its inside. The visitor calls `descend` for the edges. */
  solidPair?(a: SubShape, b: SubShape): void;
  /** By default the shapes are at rest. */
  createTraversal?(dispatcher: Dispatcher): SubShapeTraversal;
}

/** Traverses the BVH of one side, the host, toward the other side. */
export class SubShapeTraversal extends Traversal implements Slot {
  readonly subShape = new SubShape();
  readonly core = new Core(4);
  protected host = this.subShape;
  protected other = this.subShape;
  protected hostIsA = true;
  /** The other side in the host's space. */
  protected readonly relative = new Transform();

  constructor(protected readonly dispatcher: Dispatcher) {
    super();
  }

  run(a: SubShape, b: SubShape, hostIsA: boolean): void {
    this.hostIsA = hostIsA;
    this.host = hostIsA ? a : b;
    this.other = hostIsA ? b : a;
    this.locate();
    this.update();
    const { bvh, halfSpaceCount } = this.host.geometry as Geometry;
    this.traverse(bvh);
    for (let i = 0; i < halfSpaceCount && this.cutoff >= 0; i++) this.visit(bvh.order.length + i);
  }

  protected visit(leaf: number): void {
    const { subShape, host, other, dispatcher } = this;
    subShape.copy(host).id = mix(mix(host.id, 1), leaf);
    (host.geometry as Geometry).placeSubShape(leaf, this);
    if (this.hostIsA) dispatcher.dispatch(subShape, other);
    else dispatcher.dispatch(other, subShape);
    this.update();
  }

  /** Takes up what the visitor has learnt. */
  protected update(): void {
    this.cutoff = this.dispatcher.visitor.cutoff;
  }

  /** Sets the region to a box around the other side. */
  protected locate(): void {
    const { host, other, min, max } = this;
    const hull = other.convexHull;
    if (hull === null) {
      min.negate(max.set(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY));
      return;
    }
    const { origin } = this.relative.setRelative(host.transform, other.transform);
    coreBounds(hull, this.relative, min, max);
    // The solver's round-off decides a touch, so the boxes' must not.
    const reaches = hull.reach + hull.radius + (host.convexHull?.reach ?? 0);
    const slack = 8 * SUPPORT_ROUND_OFF * (reaches + Math.abs(origin.x) + Math.abs(origin.y));
    min.set(min.x - slack, min.y - slack);
    max.set(max.x + slack, max.y + slack);
  }
}

export class Dispatcher {
  /** The two shapes, moved so that A's position is the origin. */
  readonly a = new SubShape();
  readonly b = new SubShape();
  /** One for each level of descent. */
  private readonly traversals: SubShapeTraversal[] = [];
  private depth = 0;
  private readonly point = new Vector();

  constructor(readonly visitor: PairVisitor) {}

  run(query: PairQuery): void {
    if (query.a.geometry?.halfSpaceCount && query.b.geometry?.halfSpaceCount) refuseHalfSpaces();
    centerOnA(query, this.a, this.b);
    this.depth = 0;
    this.dispatch(this.a, this.b);
  }

  dispatch(a: SubShape, b: SubShape): void {
    const { visitor } = this;
    const first = Math.min(a.kind, b.kind);
    const halfSpace = first === GeometryKind.Compound ? null : (halfSpaceOf(a) ?? halfSpaceOf(b));
    if (halfSpace !== null && visitor.halfSpacePair) visitor.halfSpacePair(a, b, halfSpace, halfSpace === a.geometry);
    else if (first === GeometryKind.Convex) {
      if (!this.isFromBehind(a, b) && !this.isFromBehind(b, a)) visitor.convexPair(a, b);
    } else if (first === GeometryKind.Polygon && visitor.solidPair && !isPolygonEdge(a) && !isPolygonEdge(b)) {
      visitor.solidPair(a, b);
    } else this.descend(a, b);
  }

  /** Dispatches the sub-shapes of one side against the other. */
  descend(a: SubShape, b: SubShape): void {
    const { traversals, visitor } = this;
    // Of two alike, the larger goes first: its BVH then leaves few sub-shapes to try against the smaller.
    const hostIsA = a.kind !== b.kind ? a.kind < b.kind : (a.convexHull?.size ?? 0) >= (b.convexHull?.size ?? 0);
    if (this.depth === traversals.length)
      traversals.push(visitor.createTraversal?.(this) ?? new SubShapeTraversal(this));
    traversals[this.depth++].run(a, b, hostIsA);
    this.depth--;
  }

  /** A one-sided edge is not there for a shape whose centre is behind it. */
  private isFromBehind(edge: SubShape, other: SubShape): boolean {
    const outline = outlineOf(edge);
    if (outline?.sides !== Sides.Front || halfSpaceOf(other) !== null) return false;
    const center = (outlineOf(other)?.convexHull ?? (other.core as Core)).center(this.point);
    edge.transform.inverseTransformPoint(other.transform.transformPoint(center, center), center);
    return outline.isBehind(edge.edge, center);
  }
}

export function isPolygonEdge({ edge, geometry }: SubShape): boolean {
  return edge >= 0 && geometry?.kind === GeometryKind.Polygon;
}

function refuseHalfSpaces(): never {
  throw new OsculateError(
    'UNSUPPORTED',
    'a and b both hold half-spaces, which have no distance. Make one a large box.',
  );
}
