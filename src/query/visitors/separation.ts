import type { Core } from '../../convex/core.ts';
import { measure } from '../../convex/solvers/convex.ts';
import { Scratch } from '../../core/context.ts';
import { GeometryKind } from '../../geometry/geometry.ts';
import type { PairQuery } from '../../geometry/shape.ts';
import { countOf, type SubShape, treeOf } from '../../geometry/sub-shapes.ts';
import { asTriangles } from '../../geometry/triangles.ts';
import { findFacetDepth } from '../depth/facet-depth.ts';
import { findLocalDepth } from '../depth/local-depth.ts';
import { findPartingMove } from '../depth/parting-move.ts';
import { dispatchPair } from '../dispatch.ts';
import type { ImplicitGeometry } from '../implicit.ts';
import { hasKind, type SubShapePair } from '../sub-shape-pair.ts';
import { isContained } from './containment.ts';
import { HullAnswer, measureHulls, rootsApart } from './hulls.ts';
import { intersectionVisitors } from './intersection.ts';
import { DeepestLeaves, NearestLeaves } from './leaves.ts';
import { addRadii, StaticVisitor } from './static.ts';

/** In round-offs: the traversal and the convex solvers each allow a few of their own for contact. */
const DOUBT = 16;

/** What the depth of one pair of sub-shapes is, for the whole shapes. */
const enum Overlap {
  /** The least move that parts them. */
  Whole,
  /** Their local overlap depth. */
  Local,
  /** Only a lower bound: that of one child, or of one triangle of a surface. */
  Partial,
  /** The same, of two surfaces. They can cross along the edges of their triangles, with no depth in any pair. */
  Surfaces,
}

/** The least signed distance of any two sub-shapes: in overlap, that of the deepest. */
class SeparationVisitor extends StaticVisitor {
  private readonly nearest = new NearestLeaves();
  private readonly deepest = new DeepestLeaves();
  private query!: PairQuery;
  /** Bounds on the distance of the whole shapes. */
  private lower = Number.NaN;
  private upper = Number.NaN;
  /** What the best overlap so far says of the whole shapes. */
  private overlap = Overlap.Partial;

  run(query: PairQuery): boolean {
    const { pair } = this;
    const { result } = query;
    this.query = query;
    this.lower = this.upper = result.distance = Number.POSITIVE_INFINITY;
    pair.ask(query);
    this.dispatch(query);
    if (result.distance === Number.POSITIVE_INFINITY) return false;
    const doubt = DOUBT * pair.roundOff;
    if (Math.abs(result.distance) <= this.error + doubt && !this.settleContact()) return false;
    const { overlap } = this;
    const isDeep = overlap === Overlap.Surfaces ? result.distance <= 0 : result.distance < -doubt;
    if (isDeep && overlap >= Overlap.Partial) {
      // A caller who sets a least depth wants no bound.
      const first = Math.max(-this.lower, 0) + Math.max(this.upper - result.distance, pair.tolerance) + doubt;
      this.lower = query.minDepth > 0 ? Number.NEGATIVE_INFINITY : -findPartingMove(query, first);
    }
    result.local = overlap === Overlap.Local && result.distance <= 0;
    result.upper = this.upper;
    result.error = this.error;
    result.pointB.addScaled(result.pointA, result.normal, result.distance);
    return true;
  }

  convexPair(pair: SubShapePair, a: Core, b: Core): boolean {
    const convex = this.placeConvex(pair, a, b);
    if (!measure(convex)) return false;
    pair.result.take(convex);
    return true;
  }

  implicitPair(pair: SubShapePair, implicit: ImplicitGeometry): boolean {
    return !rootsApart(pair) && this.finish(pair, implicit.findGap(pair, false));
  }

  compositePair(pair: SubShapePair): boolean {
    if (rootsApart(pair)) return false;
    const byHulls = measureHulls(pair);
    if (byHulls !== HullAnswer.Undecided) return byHulls === HullAnswer.Found && addRadii(pair);
    const onlyDepth = pair.depthToBeat > 0 && Number.isFinite(pair.minDepth);
    if (onlyDepth && !hasInside(pair)) return this.deepest.run(pair) && addRadii(pair);
    return this.finish(pair, this.nearest.run(pair));
  }

  accept(pair: SubShapePair): void {
    const { a, b, result: found } = pair;
    const { result } = this.query;
    this.lower = Math.min(this.lower, found.lower);
    if (found.distance >= result.distance) return;
    const { transform } = this.query.a;
    const { normal, pointA } = result;
    this.upper = found.upper;
    result.distance = found.distance;
    transform.rotate(a.transform.rotate(found.normal, normal), normal);
    transform.transformPoint(a.transform.transformPoint(found.pointA, pointA), pointA);
    result.partA = a.partOf(found.leafA);
    result.partB = b.partOf(found.leafB);
    result.triangleA = a.geometry.triangleNumber(found.leafA);
    result.triangleB = b.geometry.triangleNumber(found.leafB);
    this.overlap = this.classify(pair);
    pair.maxDistance = Math.max(found.distance, 0);
    pair.minDepth = Math.max(pair.minDepth, -found.distance);
    this.setCutoff();
  }

  private get error(): number {
    const { distance } = this.query.result;
    return Math.max(distance - this.lower, this.upper - distance, 0);
  }

  /** Goes on to the depth, if the boundaries touch or one geometry is inside the other. `near` says that a gap was found. */
  private finish(pair: SubShapePair, near: boolean): boolean {
    const touching = near && pair.result.distance <= pair.roundOff;
    if (!touching && !isContained(pair)) return near && addRadii(pair);
    if (hasInside(pair)) findLocalDepth(pair, touching);
    else if (hasKind(pair, GeometryKind.Implicit)) findFacetDepth(pair);
    else this.deepest.run(pair);
    return addRadii(pair);
  }

  private classify({ a, b }: SubShapePair): Overlap {
    const treeA = treeOf(this.query.a.shape);
    const treeB = treeOf(this.query.b.shape);
    const loneA = countOf(treeA) === 1;
    const loneB = countOf(treeB) === 1;
    if ((loneA && treeA.count === 0) || (loneB && treeB.count === 0)) return Overlap.Whole;
    if (loneA && loneB && a.core !== null && b.core !== null) return Overlap.Whole;
    if (loneA && loneB && hasExactDepths(a) && hasExactDepths(b)) return Overlap.Local;
    return isSurface(a) && isSurface(b) ? Overlap.Surfaces : Overlap.Partial;
  }

  /** Where the bounds leave contact in doubt, `intersects` has the last word. Returns whether the pair is in range. */
  private settleContact(): boolean {
    const { query } = this;
    const { result } = query;
    const touching = intersectionVisitors.get().run(query, 0, null);
    if (touching === result.distance <= 0) return true;
    result.distance = touching ? 0 : Math.min(this.pair.roundOff, query.maxDistance);
    return touching || result.distance > 0;
  }
}

/**
 * Whether the search's bound holds for its points' depths. Rounding fills the creases of what is not convex, so a point
 * may be deeper than its bare depth plus the radius; and across a hole in a solid the depth jumps.
 */
function hasExactDepths({ core, geometry, radius }: SubShape): boolean {
  if (core !== null) return true;
  const isSealed = geometry.kind !== GeometryKind.Leaves && asTriangles(geometry)?.watertight !== false;
  return geometry.solid && radius === 0 && isSealed;
}

function isSurface({ core, geometry, radius }: SubShape): boolean {
  return core === null && !geometry.solid && radius === 0;
}

function hasInside(pair: SubShapePair): boolean {
  const { geometry: a } = pair.a;
  const { geometry: b } = pair.b;
  return a.encloses || b.encloses || ((a.solid || b.solid) && hasKind(pair, GeometryKind.Implicit));
}

const visitors = /* @__PURE__ */ new Scratch(() => new SeparationVisitor());

export function findSeparation(query: PairQuery): boolean {
  return visitors.get().run(query);
}

/** Fills the result of one pair of sub-shapes. Returns false beyond its `maxDistance`. */
export function measurePair(pair: SubShapePair): boolean {
  return dispatchPair(pair, visitors.get());
}
