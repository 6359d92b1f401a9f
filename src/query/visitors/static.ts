// What the visitors of shapes at rest share: their traversal, and the pairs that need no search.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { GapBound } from '../../bvh/gap-bound.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import type { HalfSpaceGeometry } from '../../geometry/half-space.ts';
import type { PairQuery } from '../../geometry/shape.ts';
import { treeOf } from '../../geometry/sub-shapes.ts';
import { Vector } from '../../math/vector.ts';
import { dispatch, type PairVisitor } from '../dispatch.ts';
import type { ImplicitGeometry } from '../implicit.ts';
import { SubShapePair } from '../sub-shape-pair.ts';

/** A query about two shapes at rest. */
export abstract class StaticVisitor implements PairVisitor {
  readonly pair = new SubShapePair();
  readonly traversal = new DualTraversal(new GapBound());
  private readonly convex = new ConvexPair();
  private readonly sample = new QueryResult();
  private readonly point = new Vector();

  abstract convexPair(pair: SubShapePair, a: Core, b: Core): boolean;
  abstract implicitPair(pair: SubShapePair, implicit: ImplicitGeometry): boolean;
  abstract compositePair(pair: SubShapePair): boolean;
  abstract accept(pair: SubShapePair): void;

  /** The distance of a ball is that of its centre. */
  ballPair(pair: SubShapePair, { center }: Core, ofA: boolean): boolean {
    const { point, sample } = this;
    const { transform, result } = pair;
    const { geometry } = ofA ? pair.b : pair.a;
    if (ofA) transform.inverseTransformPoint(center, point);
    else transform.transformPoint(center, point);
    if (!geometry.closestPoint(point, pair.maxBareDistance, sample, pair.askedTolerance)) return false;
    result.take(sample);
    result.leafA = ofA ? 0 : sample.triangleA;
    result.leafB = ofA ? sample.triangleA : 0;
    if (ofA) {
      result.normal.negate(transform.rotate(result.normal, result.normal));
      result.pointA.copy(center);
    }
    return addRadii(pair);
  }

  /** The distance of a half-space is the height of the other's lowest point. */
  halfSpacePair(pair: SubShapePair, { normal }: HalfSpaceGeometry, ofA: boolean): boolean {
    const { point: up, sample } = this;
    const { transform, result } = pair;
    const { geometry } = ofA ? pair.b : pair.a;
    geometry.lowestPoint(ofA ? transform.unrotate(normal, up) : transform.rotate(normal, up), sample);
    if (ofA) {
      sample.distance += normal.dot(transform.origin);
      sample.normal.copy(normal);
      sample.pointA.addScaled(transform.transformPoint(sample.pointA, sample.pointA), normal, -sample.distance);
    } else {
      sample.distance -= up.dot(transform.origin);
      sample.normal.negate(up);
    }
    result.take(sample);
    result.leafA = result.leafB = sample.triangleA;
    if (geometry.isUnboundedBelow(up)) result.lower = Number.NEGATIVE_INFINITY;
    return addRadii(pair);
  }

  /** Visits the shapes of a query, once `pair` has its question. */
  protected dispatch({ a, b }: PairQuery): void {
    const { pair } = this;
    this.traversal.bound.transform = pair.relative;
    this.setCutoff();
    dispatch(treeOf(a.shape), treeOf(b.shape), this);
  }

  /** Prunes by the pair's question. Boxes overlap at least as deeply as what they hold. */
  protected setCutoff(): void {
    const { maxDistance, minDepth } = this.pair;
    this.traversal.bound.cutoff = minDepth > 0 && Number.isFinite(minDepth) ? -minDepth : maxDistance;
  }

  protected placeConvex(
    { transform, maxDistance, solverTolerance, method }: SubShapePair,
    a: Core,
    b: Core,
  ): ConvexPair {
    const { convex } = this;
    convex.a = a;
    convex.b = b;
    convex.transform.copy(transform);
    convex.maxDistance = maxDistance;
    convex.tolerance = solverTolerance;
    convex.method = method;
    return convex;
  }
}

/** Turns the result of the bare geometries into that of the sub-shapes. Returns whether it is within `maxDistance`. */
export function addRadii({ a, b, result, radius, maxDistance, roundOff }: SubShapePair): boolean {
  const deflection = a.geometry.deflection + b.geometry.deflection;
  const distance = result.distance - radius;
  // The geometries were sought within one round-off of the greatest distance, and taking off the radii rounds again.
  if (distance > maxDistance + 2 * roundOff) return false;
  result.distance = Math.min(distance, distance <= roundOff ? 0 : maxDistance);
  const shift = result.distance - distance - radius;
  result.lower += shift - deflection;
  result.upper += shift + deflection;
  result.pointA.addScaled(result.pointA, result.normal, a.radius);
  return true;
}
