// The dispatcher: the only code that looks at the kinds of a pair. Every query about two shapes is a visitor, to which
// it hands each pair of sub-shapes, and on request each pair of leaves, that the visitor's bound cannot rule out.

import type { DualTraversal } from '../bvh/dual-traversal.ts';
import { GapBound } from '../bvh/gap-bound.ts';
import { type Core, Kind } from '../convex/core.ts';
import { Scratch } from '../core/context.ts';
import { OsculateError } from '../core/errors.ts';
import { ROUND_OFF } from '../core/tolerances.ts';
import { type Geometry, GeometryKind } from '../geometry/geometry.ts';
import type { HalfSpaceGeometry } from '../geometry/half-space.ts';
import type { Leaf } from '../geometry/leaf.ts';
import type { SubShape, SubShapeTree } from '../geometry/sub-shapes.ts';
import type { TriangleGeometry } from '../geometry/triangles.ts';
import type { Triangle } from '../math/triangle.ts';
import { Vector } from '../math/vector.ts';
import type { ImplicitGeometry } from './implicit.ts';
import type { SubShapePair } from './sub-shape-pair.ts';

/** One query. Each `…Pair` method says whether it found something, and `ofA` which side the special geometry is. */
export interface PairVisitor {
  /** Its `relative` and its question are set before dispatching. */
  readonly pair: SubShapePair;
  /** Over the sub-shapes. Its bound's cutoff only shrinks, and minus infinity ends the query. */
  readonly traversal: DualTraversal;
  convexPair(pair: SubShapePair, a: Core, b: Core): boolean;
  /** A ball against what is not convex. A visitor without this gets such a pair by the other side's kind. */
  ballPair?(pair: SubShapePair, ball: Core, ofA: boolean): boolean;
  halfSpacePair(pair: SubShapePair, halfSpace: HalfSpaceGeometry, ofA: boolean): boolean;
  implicitPair(pair: SubShapePair, implicit: ImplicitGeometry, ofA: boolean): boolean;
  /** Both have leaves, which `dispatchLeaves` visits. */
  compositePair(pair: SubShapePair): boolean;
  /** Takes what was found into the answer for the whole shapes. */
  accept(pair: SubShapePair): void;
}

/** One search of the leaves of two composites. */
export interface LeafVisitor {
  /** Its `leafA` and `leafB` are those being visited. Its bound's cutoff works as above. */
  readonly traversal: DualTraversal;
  readonly spareA: Leaf;
  readonly spareB: Leaf;
  /** Each core is in its own geometry's space, and has no radius. */
  convexLeaves(pair: SubShapePair, a: Core, b: Core): void;
  /** Both triangles are in A's space, and not yet prepared. A visitor without this gets them as cores. */
  triangleLeaves?(pair: SubShapePair, a: Triangle, b: Triangle): void;
}

const scratch = /* @__PURE__ */ new Scratch(() => ({ up: new Vector(), point: new Vector() }));

export function dispatch(a: SubShapeTree, b: SubShapeTree, visitor: PairVisitor): void {
  const { pair, traversal } = visitor;
  const { spareA, spareB } = pair;
  if (a.halfSpaces.length > 0 && b.halfSpaces.length > 0) refuseHalfSpaces();
  if (a.count === 1 && b.count === 1) visit(a.at(0, spareA), b.at(0, spareB), visitor);
  else if (a.count > 0 && b.count > 0) {
    traversal.start(a.bvh, b.bvh);
    while (traversal.next()) visit(a.at(traversal.leafA, spareA), b.at(traversal.leafB, spareB), visitor);
  }
  for (let i = 0; i < a.halfSpaces.length; i++) dispatchHalfSpace(a.halfSpaces[i], true, b, visitor);
  for (let i = 0; i < b.halfSpaces.length; i++) dispatchHalfSpace(b.halfSpaces[i], false, a, visitor);
}

/** At rest, the other shape's sub-shapes are visited from the lowest up. A cast is given them all. */
function dispatchHalfSpace(halfSpace: SubShape, ofA: boolean, tree: SubShapeTree, visitor: PairVisitor): void {
  const { pair, traversal } = visitor;
  const { heights, relative, spareA, spareB } = pair;
  const prunes = tree.count > 1 && traversal.bound instanceof GapBound;
  let planeHeight = 0;
  if (prunes) {
    const { up, point } = scratch.get();
    halfSpace.transform.rotate((halfSpace.geometry as HalfSpaceGeometry).normal, up);
    if (ofA) relative.inverseTransformPoint(halfSpace.transform.origin, point);
    else relative.transformPoint(halfSpace.transform.origin, point);
    planeHeight = (ofA ? relative.unrotate(up, up) : relative.rotate(up, up)).dot(point) + ROUND_OFF * point.length();
    heights.cutoff = planeHeight + traversal.bound.cutoff;
    heights.fromBelow(tree.bvh, up);
  }
  for (let i = 0; prunes ? heights.next() : i < tree.count; i++) {
    const index = prunes ? heights.leaf : i;
    visit(ofA ? halfSpace : tree.at(index, spareA), ofA ? tree.at(index, spareB) : halfSpace, visitor);
    heights.cutoff = planeHeight + traversal.bound.cutoff;
  }
}

function visit(a: SubShape, b: SubShape, visitor: PairVisitor): void {
  if (visitor.traversal.bound.cutoff === Number.NEGATIVE_INFINITY) return;
  if (dispatchPair(visitor.pair.set(a, b), visitor)) visitor.accept(visitor.pair);
}

/** Hands one pair, which need not be the visitor's own, to the method for its kinds. */
export function dispatchPair(pair: SubShapePair, visitor: PairVisitor): boolean {
  const { core: coreA, geometry: a } = pair.a;
  const { core: coreB, geometry: b } = pair.b;
  if (pair.method === 'sat') requirePolytopes(pair);
  if (coreA !== null && coreB !== null) return visitor.convexPair(pair, coreA, coreB);
  if (visitor.ballPair !== undefined) {
    if (coreB?.kind === Kind.Point) return visitor.ballPair(pair, coreB, false);
    if (coreA?.kind === Kind.Point) return visitor.ballPair(pair, coreA, true);
  }
  if (isHalfSpace(a)) return visitor.halfSpacePair(pair, a, true);
  if (isHalfSpace(b)) return visitor.halfSpacePair(pair, b, false);
  if (isImplicit(a)) return visitor.implicitPair(pair, a, true);
  if (isImplicit(b)) return visitor.implicitPair(pair, b, false);
  return visitor.compositePair(pair);
}

/** Hands one pair of leaves to the method for their kinds. */
export function dispatchLeafPair(pair: SubShapePair, visitor: LeafVisitor, leafA: number, leafB: number): void {
  const { traversal, spareA, spareB } = visitor;
  const a = pair.a.geometry;
  const b = pair.b.geometry;
  traversal.leafA = leafA;
  traversal.leafB = leafB;
  if (visitor.triangleLeaves !== undefined && isTriangles(a) && isTriangles(b)) {
    a.triangle(leafA, spareA.triangle);
    b.triangle(leafB, spareB.triangle);
    spareB.triangle.place(pair.transform);
    visitor.triangleLeaves(pair, spareA.triangle, spareB.triangle);
  } else visitor.convexLeaves(pair, a.leaf(leafA, spareA), b.leaf(leafB, spareB));
}

export function dispatchLeaves(pair: SubShapePair, visitor: LeafVisitor): void {
  const { traversal } = visitor;
  traversal.start(pair.a.geometry.bvh, pair.b.geometry.bvh);
  while (traversal.next()) dispatchLeafPair(pair, visitor, traversal.leafA, traversal.leafB);
}

// By tag, since `instanceof` would draw each class into every bundle.
const isHalfSpace = (geometry: Geometry): geometry is HalfSpaceGeometry => geometry.kind === GeometryKind.HalfSpace;
export const isImplicit = (geometry: Geometry): geometry is ImplicitGeometry => geometry.kind === GeometryKind.Implicit;
const isTriangles = (geometry: Geometry): geometry is TriangleGeometry => geometry.kind === GeometryKind.Triangles;

function requirePolytopes({ a, b }: SubShapePair): void {
  const fits = ({ core, geometry }: SubShape): boolean => (core ? core.outline !== null : isTriangles(geometry));
  if (fits(a) && fits(b)) return;
  throw new OsculateError(
    'UNSUPPORTED',
    `Method 'sat' takes only boxes, hulls and triangles, but ${fits(a) ? 'b' : 'a'} holds another shape. Leave method out, or choose another.`,
  );
}

function refuseHalfSpaces(): never {
  throw new OsculateError(
    'UNSUPPORTED',
    'Both a and b hold a halfSpace, and two half-spaces overlap without end unless they are parallel. Use a box for one.',
  );
}
