import type { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { support } from '../../shapes/support.ts';
import { measure } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { Form } from '../bodies/body.ts';
import { Leaf } from '../bodies/leaf.ts';
import type { Couple } from '../pairs/couple.ts';
import { PairWalk } from '../walk/pair-walk.ts';

/** Faces this nearly opposite are the ones that bear on each other, and no better pair need be sought. */
const OPPOSITE = 0.99;
const MOST_PAIRS = 4096;

/** Chooses the normal of solids that touch without depth. The first leaves to meet are often walls that stand flush. */
export class Bearing {
  private readonly walk = new PairWalk();
  private readonly pair = new ConvexPair();
  private readonly spareA = new Leaf();
  private readonly spareB = new Leaf();
  private readonly normal = new Vector();
  private readonly point = new Vector();

  /** Improves the couple's `found` with a face that has the other body's leaf in front of it, give or take `slack`. */
  find(couple: Couple, slack: number): void {
    const { walk, pair, spareA, spareB, normal } = this;
    const { a, b, frame, found } = couple;
    const facedA = a.body.form === Form.Triangles && a.body.solid;
    const facedB = b.body.form === Form.Triangles && b.body.solid;
    pair.frame.copy(frame);
    walk.limit = pair.limit = slack;
    walk.start(a.body.hierarchy, b.body.hierarchy, frame);
    let best = Number.NEGATIVE_INFINITY;
    for (let pairs = 0; pairs < MOST_PAIRS && best < OPPOSITE && walk.next(); pairs++) {
      pair.a = a.body.leaf(walk.leafA, spareA);
      pair.b = b.body.leaf(walk.leafB, spareB);
      if (facedA) spareA.triangle.prepare();
      if (facedB) spareB.triangle.place(frame);
      if (facedB) spareB.triangle.prepare();
      const score = facedA && facedB ? -spareA.triangle.normal.dot(spareB.triangle.normal) : 1;
      if (score <= best) continue;
      if (facedA && this.isInFront(spareA.triangle, true, slack)) normal.copy(spareA.triangle.normal);
      else if (facedB && this.isInFront(spareB.triangle, false, slack)) normal.negate(spareB.triangle.normal);
      else continue;
      if (!measure(pair)) continue;
      best = score;
      found.normal.copy(normal);
      found.pointA.copy(pair.pointA);
      found.triangleA = walk.leafA;
      found.triangleB = walk.leafB;
    }
  }

  private isInFront(face: Triangle, ofA: boolean, slack: number): boolean {
    const { pair, point, normal: down } = this;
    if (!face.hasArea) return false;
    down.negate(face.normal);
    support(ofA ? pair.b : pair.a, ofA ? pair.frame.unrotate(down, down) : down, point);
    return face.height(ofA ? pair.frame.toOuter(point, point) : point) >= -slack;
  }
}
