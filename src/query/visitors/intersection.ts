import type { Core } from '../../convex/core.ts';
import type { Method } from '../../convex/result.ts';
import { touches } from '../../convex/solvers/convex.ts';
import { Scratch } from '../../core/context.ts';
import type { PairQuery } from '../../geometry/shape.ts';
import type { ImplicitGeometry } from '../implicit.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';
import { isContained } from './containment.ts';
import { hullsApart, rootsApart } from './hulls.ts';
import { AnyLeaves } from './leaves.ts';
import { StaticVisitor } from './static.ts';

/** Whether two shapes are within a margin. The first pair that is ends the query. */
class IntersectionVisitor extends StaticVisitor {
  private readonly leaves = new AnyLeaves();

  run(query: PairQuery, margin: number, method: Method | null): boolean {
    const { pair } = this;
    pair.ask(query);
    pair.maxDistance = margin;
    pair.minDepth = 0;
    pair.askedTolerance = -1;
    pair.method = method;
    this.dispatch(query);
    return this.traversal.bound.cutoff === Number.NEGATIVE_INFINITY;
  }

  convexPair(pair: SubShapePair, a: Core, b: Core): boolean {
    return touches(this.placeConvex(pair, a, b));
  }

  implicitPair(pair: SubShapePair, implicit: ImplicitGeometry): boolean {
    return implicit.findGap(pair, true) || isContained(pair);
  }

  compositePair(pair: SubShapePair): boolean {
    if (rootsApart(pair) || hullsApart(pair)) return false;
    return this.leaves.run(pair) || isContained(pair);
  }

  accept(): void {
    this.traversal.bound.cutoff = Number.NEGATIVE_INFINITY;
  }
}

export const intersectionVisitors = /* @__PURE__ */ new Scratch(() => new IntersectionVisitor());

export function findIntersection(query: PairQuery): boolean {
  return intersectionVisitors.get().run(query, query.maxDistance, query.method);
}
