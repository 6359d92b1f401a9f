import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { GapBound } from '../../bvh/gap-bound.ts';
import { measure } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { support } from '../../convex/support.ts';
import { GeometryKind } from '../../geometry/geometry.ts';
import { Leaf } from '../../geometry/leaf.ts';
import type { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';

/** Faces this nearly opposite are the ones that bear on each other, and no better pair need be sought. */
const OPPOSITE = 0.99;
const MOST_PAIRS = 4096;

/** Chooses the normal of solids that touch without depth. The first leaves to meet are often walls that stand flush. */
export class ContactNormalSearch {
  private readonly traversal = new DualTraversal(new GapBound());
  private readonly pair = new ConvexPair();
  private readonly spareA = new Leaf();
  private readonly spareB = new Leaf();
  private readonly normal = new Vector();
  private readonly point = new Vector();

  /** Improves a pair's result with a face that has the other side's leaf in front of it, give or take `slack`. */
  run(shapes: SubShapePair, slack: number): void {
    const { traversal, pair, spareA, spareB, normal } = this;
    const { a, b, transform, result } = shapes;
    const facedA = a.geometry.kind === GeometryKind.Triangles && a.geometry.solid;
    const facedB = b.geometry.kind === GeometryKind.Triangles && b.geometry.solid;
    pair.transform.copy(transform);
    traversal.bound.cutoff = pair.maxDistance = slack;
    traversal.bound.transform = transform;
    traversal.start(a.geometry.bvh, b.geometry.bvh);
    let best = Number.NEGATIVE_INFINITY;
    for (let pairs = 0; pairs < MOST_PAIRS && best < OPPOSITE && traversal.next(); pairs++) {
      pair.a = a.geometry.leaf(traversal.leafA, spareA);
      pair.b = b.geometry.leaf(traversal.leafB, spareB);
      if (facedA) spareA.triangle.prepare();
      if (facedB) spareB.triangle.place(transform);
      if (facedB) spareB.triangle.prepare();
      const score = facedA && facedB ? -spareA.triangle.normal.dot(spareB.triangle.normal) : 1;
      if (score <= best) continue;
      if (facedA && this.isInFront(spareA.triangle, true, slack)) normal.copy(spareA.triangle.normal);
      else if (facedB && this.isInFront(spareB.triangle, false, slack)) normal.negate(spareB.triangle.normal);
      else continue;
      if (!measure(pair)) continue;
      best = score;
      result.normal.copy(normal);
      result.pointA.copy(pair.pointA);
      result.leafA = traversal.leafA;
      result.leafB = traversal.leafB;
    }
  }

  private isInFront(face: Triangle, ofA: boolean, slack: number): boolean {
    const { pair, point, normal: down } = this;
    if (!face.hasArea) return false;
    down.negate(face.normal);
    support(ofA ? pair.b : pair.a, ofA ? pair.transform.unrotate(down, down) : down, point);
    return face.height(ofA ? pair.transform.transformPoint(point, point) : point) >= -slack;
  }
}
