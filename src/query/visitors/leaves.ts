// The searches of two composites' leaves, without their radii.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { GapBound } from '../../bvh/gap-bound.ts';
import type { Core } from '../../convex/core.ts';
import type { Method } from '../../convex/result.ts';
import { measure, touches } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { Leaf } from '../../geometry/leaf.ts';
import type { Triangle } from '../../math/triangle.ts';
import { TrianglePair } from '../../math/triangle-pair.ts';
import { dispatchLeafPair, dispatchLeaves, type LeafVisitor } from '../dispatch.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';
import { mayOverlapBy } from './triangle-overlap.ts';

abstract class LeafPairVisitor implements LeafVisitor {
  abstract readonly traversal: DualTraversal<GapBound>;
  readonly spareA = new Leaf();
  readonly spareB = new Leaf();
  protected readonly triangles = new TrianglePair();
  protected readonly convex = new ConvexPair();
  /** The least that the distance of any measured leaves may be. */
  protected lower = Number.NaN;

  abstract convexLeaves(pair: SubShapePair, a: Core, b: Core): void;

  /** Call with the cutoff set. */
  protected search(pair: SubShapePair, method: Method | null): void {
    const { convex } = this;
    this.traversal.bound.transform = pair.transform;
    convex.transform.copy(pair.transform);
    convex.tolerance = pair.solverTolerance;
    convex.method = method;
    this.lower = pair.result.distance = Number.POSITIVE_INFINITY;
    // Last time's leaves are likely to touch again, or to be nearly the nearest, which prunes most of the rest.
    const kept = pair.cache?.leaves;
    if (kept?.a === pair.a.geometry && kept.b === pair.b.geometry) dispatchLeafPair(pair, this, kept.leafA, kept.leafB);
    dispatchLeaves(pair, this);
  }

  protected keep({ cache, a, b }: SubShapePair, { leafA, leafB }: { leafA: number; leafB: number }): void {
    if (cache === null) return;
    cache.leaves ??= { a, b, leafA, leafB };
    cache.leaves.a = a.geometry;
    cache.leaves.b = b.geometry;
    cache.leaves.leafA = leafA;
    cache.leaves.leafB = leafB;
  }

  /** Measures the leaves if they are within `convex.maxDistance`, and keeps them if they are the nearest so far. */
  protected measureCores({ result }: SubShapePair, a: Core, b: Core): void {
    const { convex, traversal } = this;
    convex.a = a;
    convex.b = b;
    if (!measure(convex)) return;
    this.lower = Math.min(this.lower, convex.distance - convex.error);
    if (convex.distance >= result.distance) return;
    result.take(convex);
    result.leafA = traversal.leafA;
    result.leafB = traversal.leafB;
  }
}

/** Whether any two leaves are within the pair's `maxDistance`. */
export class AnyLeaves extends LeafPairVisitor {
  readonly traversal = new DualTraversal(new GapBound());

  run(pair: SubShapePair): boolean {
    const { bound } = this.traversal;
    bound.cutoff = this.convex.maxDistance = this.triangles.cutoff = pair.maxBareDistance;
    this.search(pair, pair.method);
    if (bound.cutoff !== Number.NEGATIVE_INFINITY) return false;
    this.keep(pair, this.traversal);
    return true;
  }

  convexLeaves(_pair: SubShapePair, a: Core, b: Core): void {
    const { convex } = this;
    convex.a = a;
    convex.b = b;
    if (touches(convex)) this.traversal.bound.cutoff = Number.NEGATIVE_INFINITY;
  }

  triangleLeaves(pair: SubShapePair, a: Triangle, b: Triangle): void {
    if (pair.method !== null) {
      const { leafA, leafB } = this.traversal;
      this.convexLeaves(pair, pair.a.geometry.leaf(leafA, this.spareA), pair.b.geometry.leaf(leafB, this.spareB));
    } else if (this.triangles.measure(a, b)) this.traversal.bound.cutoff = Number.NEGATIVE_INFINITY;
  }
}

/** Finds the nearest leaves within the pair's `maxDistance`, but stops at the first that touch. */
export class NearestLeaves extends LeafPairVisitor {
  readonly traversal = new DualTraversal(new GapBound(), 'best first');

  run(pair: SubShapePair): boolean {
    const { result } = pair;
    const { bound } = this.traversal;
    bound.cutoff = pair.maxBareDistance;
    this.search(pair, null);
    if (result.distance === Number.POSITIVE_INFINITY) return false;
    this.keep(pair, result);
    if (result.distance > pair.roundOff) result.lower = Math.min(result.lower, this.lower, bound.cutoff);
    return true;
  }

  convexLeaves(pair: SubShapePair, a: Core, b: Core): void {
    this.convex.maxDistance = this.traversal.bound.cutoff;
    this.measureCores(pair, a, b);
    this.lowerCutoff(pair);
  }

  triangleLeaves(pair: SubShapePair, a: Triangle, b: Triangle): void {
    const { triangles, traversal } = this;
    const { result } = pair;
    triangles.cutoff = traversal.bound.cutoff;
    if (!triangles.measure(a, b) || triangles.distance >= result.distance) return;
    result.distance = result.lower = result.upper = triangles.distance;
    if (!result.normal.copy(triangles.direction).normalize()) result.normal.set(0, 1, 0);
    result.pointA.copy(triangles.pointA);
    result.leafA = traversal.leafA;
    result.leafB = traversal.leafB;
    this.lowerCutoff(pair);
  }

  /** Leaves that could gain less than the tolerance are passed over, unless they could turn a gap into contact. */
  private lowerCutoff({ result: { distance }, radius, roundOff, tolerance }: SubShapePair): void {
    const { bound } = this.traversal;
    const contact = distance > radius + roundOff ? radius + roundOff : roundOff;
    if (distance <= roundOff) bound.cutoff = Number.NEGATIVE_INFINITY;
    else bound.cutoff = Math.min(bound.cutoff, Math.max(distance - tolerance, contact));
  }
}

/** Finds the leaves that overlap most deeply. Returns false, and leaves the result alone, if none beat `minDepth`. */
export class DeepestLeaves extends LeafPairVisitor {
  readonly traversal = new DualTraversal(new GapBound(), 'best first');

  run(pair: SubShapePair): boolean {
    const { result } = pair;
    const before = result.distance;
    this.convex.maxDistance = pair.roundOff;
    result.distance = Number.POSITIVE_INFINITY;
    this.setCutoff(pair);
    this.search(pair, pair.method);
    const found = result.distance < Number.POSITIVE_INFINITY;
    if (found) result.lower = this.lower;
    else result.distance = before;
    return found;
  }

  convexLeaves(pair: SubShapePair, a: Core, b: Core): void {
    this.measureCores(pair, a, b);
    this.setCutoff(pair);
  }

  triangleLeaves(pair: SubShapePair, a: Triangle, b: Triangle): void {
    if (!mayOverlapBy(a, b, Math.max(pair.depthToBeat, -pair.result.distance, 0) - pair.roundOff)) return;
    const { leafA, leafB } = this.traversal;
    this.convexLeaves(pair, pair.a.geometry.leaf(leafA, this.spareA), pair.b.geometry.leaf(leafB, this.spareB));
  }

  /** Leaves overlap no more deeply than their boxes do. */
  private setCutoff({ result, depthToBeat, roundOff }: SubShapePair): void {
    this.traversal.bound.cutoff = roundOff - Math.max(depthToBeat, -result.distance, 0);
  }
}
